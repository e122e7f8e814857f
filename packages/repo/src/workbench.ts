import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Blobs } from './blobs.ts';
import { type FileChange, parseChanges } from './diff.ts';
import { git, joinNul, splitNul } from './git.ts';
import { PrivateStore } from './private-store.ts';
import type { Repo } from './repo.ts';
import { Scratch } from './scratch.ts';
import { listIgnored, writeSnapshot } from './snapshot.ts';
import { FILE_MODE, LINK_MODE, SUBMODULE_MODE, Tree, type TreeEntry } from './tree.ts';

/** What a path becomes: a file from another tree, new text, a symbolic link, or nothing. */
export type TreeEdit = TreeEntry | string | { linkTo: string } | undefined;

/** With more deleted and added files than this, only those that moved unchanged count as renamed. */
const RENAME_LIMIT = 2000;

/** Reads, builds and checks out trees without writing a byte to the repository or its working tree. */
export class Workbench {
  readonly repo: Repo;
  readonly scratch: Scratch;
  readonly #store: PrivateStore;
  readonly #blobs: Blobs;
  readonly #trees = new Map<string, Promise<Tree>>();
  readonly #diffs = new Map<string, Promise<FileChange[]>>();
  #snapshot: Promise<Tree> | undefined;

  private constructor(repo: Repo) {
    this.repo = repo;
    this.#store = new PrivateStore(repo);
    this.scratch = new Scratch(this.#store);
    this.#blobs = new Blobs(async (input) => (await this.#store.run(['cat-file', '--batch'], { input })).stdout);
  }

  /** The workbench and all its trees last until `work` settles. The commit `head` stands in for the working tree. */
  static async use<T>(
    repo: Repo,
    work: (bench: Workbench) => Promise<T>,
    { head }: { head?: string } = {},
  ): Promise<T> {
    const bench = new Workbench(repo);
    try {
      if (head) bench.#snapshot = Promise.resolve(await bench.tree(head));
      return await work(bench);
    } finally {
      await bench.#store.remove();
    }
  }

  /** The working tree as it stood at the first call, untracked files included. */
  snapshot(): Promise<Tree> {
    this.#snapshot ??= writeSnapshot(this.#store).then((id) => this.tree(id));
    return this.#snapshot;
  }

  /** The tree of a commit or tree id. With none, the empty tree that precedes a first commit. */
  async tree(id: string | undefined): Promise<Tree> {
    if (id === undefined) return this.tree(await this.#store.git(['write-tree'], { env: this.#newIndex() }));
    const tree = this.#trees.get(id) ?? this.#list(id);
    this.#trees.set(id, tree);
    return tree;
  }

  async edit(tree: Tree, edits: ReadonlyMap<string, TreeEdit>): Promise<Tree> {
    if (edits.size === 0) return tree;
    const env = this.#newIndex();
    const texts = [...edits.values()].flatMap((edit) =>
      typeof edit === 'string' ? edit : edit && 'linkTo' in edit ? edit.linkTo : [],
    );
    const [ids] = await Promise.all([this.#hash(texts), this.#store.git(['read-tree', tree.id], { env })]);
    const noObject = '0'.repeat(this.repo.objectFormat === 'sha1' ? 40 : 64);
    const rows = [...edits].map(([path, edit]) => {
      if (edit === undefined) return `0 ${noObject}\t${path}`;
      if (typeof edit === 'string') return `${tree.entries.get(path)?.mode ?? FILE_MODE} ${ids.get(edit)}\t${path}`;
      return 'linkTo' in edit ? `${LINK_MODE} ${ids.get(edit.linkTo)}\t${path}` : `${edit.mode} ${edit.id}\t${path}`;
    });
    await this.#store.git(['update-index', '--replace', '-z', '--index-info'], { env, input: joinNul(rows) });
    return this.tree(await this.#store.git(['write-tree', '--missing-ok'], { env }));
  }

  /** The tree that merging two commits gives, or undefined if they conflict. */
  async merge(ours: string, theirs: string): Promise<Tree | undefined> {
    const { exitCode, stdout } = await this.#store.run(
      ['merge-tree', '--write-tree', '--end-of-options', ours, theirs],
      { answers: [1] },
    );
    return exitCode === 0 ? this.tree(stdout.toString().trim()) : undefined;
  }

  diff(from: Tree, to: Tree): Promise<readonly FileChange[]> {
    const args = ['diff-tree', '-r', '-z', '--name-status', '--find-renames', `-l${RENAME_LIMIT}`, from.id, to.id];
    const changes = this.#diffs.get(from.id + to.id) ?? this.#store.git(args).then(splitNul).then(parseChanges);
    this.#diffs.set(from.id + to.id, changes);
    return changes;
  }

  /** The text files of a tree that contain any of these strings. */
  async filesHolding(tree: Tree, strings: readonly string[]): Promise<string[]> {
    const args = ['grep', '-Ilz', '--no-color', '--fixed-strings', '--no-recurse-submodules', '-f', '-', tree.id];
    const found = await this.#store.git(args, { input: `${strings.join('\n')}\n`, answers: [1] });
    return splitNul(found).map((entry) => entry.slice(`${tree.id}:`.length));
  }

  /** Ignored files and folders of the working tree. Folders end in a slash. */
  ignored(): Promise<string[]> {
    return listIgnored(this.#store);
  }

  /** Submodules with uncommitted edits, which no tree can hold. */
  async dirtySubmodules(): Promise<string[]> {
    const dirty: string[] = [];
    for (const [path, { mode }] of (await this.snapshot()).entries) {
      const folder = join(this.repo.root, path);
      if (mode !== SUBMODULE_MODE || !existsSync(join(folder, '.git'))) continue;
      if (await git(folder, ['status', '--porcelain', '--untracked-files=no'])) dirty.push(path);
    }
    return dirty;
  }

  async #list(id: string): Promise<Tree> {
    return new Tree(
      id,
      await this.#store.git(['ls-tree', '-r', '-l', '-z', '--full-tree', '--end-of-options', id]),
      this.#blobs,
    );
  }

  async #hash(texts: string[]): Promise<Map<string, string | undefined>> {
    if (texts.length === 0) return new Map();
    const files = await Promise.all(
      texts.map(async (text) => {
        const file = this.#store.newFile();
        await writeFile(file, text);
        return `${file}\n`;
      }),
    );
    const args = ['hash-object', '-w', '--no-filters', '--stdin-paths'];
    const ids = (await this.#store.git(args, { input: files.join('') })).split('\n');
    return new Map(texts.map((text, index) => [text, ids[index]]));
  }

  #newIndex(): Record<string, string> {
    return { GIT_INDEX_FILE: this.#store.newFile() };
  }
}
