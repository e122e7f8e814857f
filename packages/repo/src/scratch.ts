import { existsSync, mkdirSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { git } from './git.ts';
import { writeGitFolder } from './git-folder.ts';
import { type PrivateStore, SETTINGS } from './private-store.ts';
import { SUBMODULE_MODE, type Tree } from './tree.ts';

const CHECK_OUT = ['read-tree', '--reset', '-u', '--no-recurse-submodules'];

/**
 * A folder that shows one tree at a time. Only the files that differ are rewritten, so incremental builds stay fast.
 * It is a repository of its own: a test that calls git sees the history and cannot reach the user's.
 */
export class Scratch {
  readonly root: string;
  readonly #store: PrivateStore;
  #created: Promise<void> | undefined;

  constructor(store: PrivateStore) {
    this.#store = store;
    this.root = join(store.folder, 'scratch', basename(store.repo.root));
  }

  /** Makes the folder hold exactly `tree`, apart from untracked paths that match a gitignore pattern in `keep`. */
  async show(tree: Tree, keep: readonly string[] = []): Promise<void> {
    const isUsed = this.#created !== undefined;
    if (!isUsed) mkdirSync(join(this.root, '.git'), { recursive: true });
    this.#created ??= writeGitFolder(join(this.root, '.git'), this.#store);
    // The user's git folder supplies the line-ending rules and filters that their own checkout went through.
    const env = {
      GIT_DIR: this.#store.repo.gitDir,
      GIT_WORK_TREE: this.root,
      GIT_INDEX_FILE: join(this.root, '.git', 'index'),
    };
    await Promise.all([this.#created, this.#store.git([...CHECK_OUT, tree.id], { env }, this.root)]);
    const clean = ['clean', '-ffdx', ...keep.map((pattern) => `--exclude=${pattern}`)];
    if (isUsed) await this.#store.git(clean, {}, this.root);
    for (const [path, { mode, id }] of tree.entries) if (mode === SUBMODULE_MODE) await this.#showSubmodule(path, id);
  }

  async #showSubmodule(path: string, commit: string): Promise<void> {
    const origin = join(this.#store.repo.root, path);
    if (!existsSync(join(origin, '.git'))) return;
    const folder = join(this.root, path);
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    const env = { GIT_WORK_TREE: folder, GIT_INDEX_FILE: this.#store.newFile() };
    await git(origin, [...SETTINGS, ...CHECK_OUT, commit], { env });
  }
}
