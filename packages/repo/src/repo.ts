import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { PanError } from '@pan/store';
import { type GitOptions, git, joinNul, outdatedGit, runGit, splitNul } from './git.ts';
import { type Commit, type LogOptions, readLog } from './log.ts';
import { NEVER_WORK } from './snapshot.ts';

const PIN_FILE = 'pin.json';
const USUAL_DEFAULT_BRANCHES = ['main', 'master', 'trunk'];

interface DefaultBranch {
  name: string;
  /** Those of its refs that exist here: local, remote or both. */
  refs: string[];
}

/** A git repository with a working tree. All paths are relative to its root, with forward slashes. */
export class Repo {
  private constructor(
    readonly root: string,
    /** This working tree's own git folder. */
    readonly gitDir: string,
    /** The git folder that all its working trees share. */
    readonly commonDir: string,
    readonly objectsDir: string,
    readonly isShallow: boolean,
    /** `sha1` or `sha256`. */
    readonly objectFormat: string,
  ) {}

  /** Opens the repository that holds `cwd`. */
  static async open(cwd: string): Promise<Repo> {
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
      throw new PanError('no_such_folder', `${cwd} is not a folder.`, { fix: 'Name a folder inside your project.' });
    }
    const facts = [
      '--show-toplevel',
      '--absolute-git-dir',
      '--git-common-dir',
      '--git-path',
      'objects',
      '--is-shallow-repository',
      '--show-object-format',
    ];
    const output = await git(cwd, ['rev-parse', '--path-format=absolute', ...facts]).catch((cause: Error) => {
      if (!/not a git repository|must be run in a work tree/.test(cause.message)) throw cause;
      throw new PanError('not_a_repository', `${resolve(cwd)} is not inside a git repository.`, {
        fix: 'Run this inside your project, or start a repository there with `git init`.',
      });
    });
    const [root = '', gitDir = '', commonDir = '', objectsDir = '', shallow, format = '', more] = output.split('\n');
    if (more !== undefined) throw await unreadableAnswer(cwd);
    return new Repo(resolve(root), gitDir, commonDir, objectsDir, shallow === 'true', format);
  }

  /** The commit that a revision names, or undefined if it names none. */
  async resolve(revision: string): Promise<string | undefined> {
    const id = await this.#ask(['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`]);
    // Git also answers for a range, such as `main..HEAD`.
    return id && /^[\da-f]+$/.test(id) ? id : undefined;
  }

  /** Undefined on a detached HEAD. */
  currentBranch(): Promise<string | undefined> {
    return this.#ask(['branch', '--show-current']);
  }

  async defaultBranch(): Promise<DefaultBranch | undefined> {
    const format = '--format=%(refname) %(symref)';
    const listed = await this.#git(['for-each-ref', format, 'refs/heads', 'refs/remotes/origin']);
    const targets = new Map(listed.split('\n').map((line) => line.split(' ') as [string, string]));
    const firstOf = (...names: (string | undefined)[]): DefaultBranch | undefined =>
      names
        .filter((name) => name !== undefined)
        .map((name) => ({ name, refs: [`refs/heads/${name}`, `refs/remotes/origin/${name}`] }))
        .map(({ name, refs }) => ({ name, refs: refs.filter((ref) => targets.has(ref)) }))
        .find(({ refs }) => refs.length > 0);
    const remoteHead = targets.get('refs/remotes/origin/HEAD')?.replace('refs/remotes/origin/', '');
    return (
      firstOf(remoteHead, ...USUAL_DEFAULT_BRANCHES) ??
      firstOf(await this.#ask(['config', '--get', 'init.defaultBranch']))
    );
  }

  /** The newest commit that `commit` shares with any of the others. */
  mergeBase(commit: string, ...others: string[]): Promise<string | undefined> {
    return this.#ask(['merge-base', '--end-of-options', commit, ...others]);
  }

  /** A commit counts as its own ancestor. False if either is unknown here. */
  async isAncestor(ancestor: string, descendant: string): Promise<boolean> {
    const args = ['merge-base', '--is-ancestor', '--end-of-options', ancestor, descendant];
    return (await runGit(this.root, args, { answers: [1, 128] })).exitCode === 0;
  }

  /** The commits that lead to HEAD, oldest first, each with the files that it changed. */
  log(options: LogOptions = {}): Promise<Commit[]> {
    return readLog(this.root, options);
  }

  async isIgnored(path: string): Promise<boolean> {
    // A name that starts with a colon would be pathspec magic.
    return (await this.#ask(['check-ignore', '--', path.replace(/^:/, './:')])) !== undefined;
  }

  /** Paths that differ from HEAD in the index or the working tree. */
  async uncommitted({ untracked = true } = {}): Promise<string[]> {
    const flags = ['--porcelain', '-z', '--no-renames', `--untracked-files=${untracked ? 'all' : 'no'}`];
    const work = NEVER_WORK.flatMap((name) => [`:(exclude,glob)**/${name}`, `:(exclude,glob)**/${name}/**`]);
    return splitNul(await this.#git(['status', ...flags, '--', ...work])).map((entry) => entry.slice('XY '.length));
  }

  /** Who commits here, as `name <email>`. Undefined if git does not know. */
  async identity(): Promise<string | undefined> {
    return (await this.#ask(['var', 'GIT_COMMITTER_IDENT']))?.replace(/>.*/, '>');
  }

  /** The text that `pin` stored under this ref. */
  readPin(ref: string): Promise<string | undefined> {
    return this.#ask(['cat-file', 'blob', `${ref}:${PIN_FILE}`]);
  }

  /** Stores a text under a ref, outside every branch, and keeps `commit` from being pruned. */
  async pin(ref: string, text: string, commit: string | undefined): Promise<void> {
    const blob = await this.#git(['hash-object', '-w', '--stdin'], { input: text });
    const tree = await this.#git(['mktree'], { input: `100644 blob ${blob}\t${PIN_FILE}\n` });
    const author = ['-c', 'user.name=PAN', '-c', 'user.email='];
    const parent = commit ? ['-p', commit] : [];
    const pinned = await this.#git([...author, 'commit-tree', '--no-gpg-sign', '-m', ref, ...parent, tree]);
    await this.#git(['update-ref', ref, pinned]);
  }

  /** Commits exactly these paths as they stand in the working tree. Whatever else is staged stays staged. */
  async commit(message: string, paths: readonly string[]): Promise<string | undefined> {
    if (paths.length === 0) return undefined;
    await this.#git(['update-index', '--add', '--remove', '-z', '--stdin'], { input: joinNul(paths) });
    // A file that was staged and then deleted or put back leaves nothing to commit, and git would refuse its path.
    const staged = new Set(splitNul(await this.#git(['diff', '--cached', '--name-only', '--no-renames', '-z'])));
    const input = joinNul(paths.filter((path) => staged.has(path)));
    if (input === '') return undefined;
    const only = ['--only', '--pathspec-from-file=-', '--pathspec-file-nul'];
    await this.#git(['--literal-pathspecs', 'commit', '--quiet', `--message=${message}`, ...only], { input });
    return this.resolve('HEAD');
  }

  /** Switches to the branch, starting it at HEAD if it is new. */
  async switchBranch(name: string): Promise<void> {
    const exists = await this.resolve(`refs/heads/${name}`);
    await this.#git(exists ? ['switch', '--end-of-options', name] : ['switch', `--create=${name}`]);
  }

  #git(args: string[], options?: GitOptions): Promise<string> {
    return git(this.root, args, options);
  }

  /** For commands that say "there is none" by exiting 1 or printing nothing. */
  async #ask(args: string[]): Promise<string | undefined> {
    return (await this.#git(args, { answers: [1, 128] })) || undefined;
  }
}

/** An old git prints an option that it does not know, and a path with a line break cannot be told from two. */
async function unreadableAnswer(cwd: string): Promise<PanError> {
  const outdated = await outdatedGit(cwd);
  if (outdated) return new PanError('git_too_old', outdated, { fix: 'Update git.' });
  return new PanError('unusable_folder', `The path of the repository at ${JSON.stringify(cwd)} has a line break.`, {
    fix: 'Rename that folder.',
  });
}

/** Starts a repository on `main`, with these settings of its own. */
export async function initRepo(folder: string, settings: Record<string, string> = {}): Promise<Repo> {
  await git(folder, ['init', '--initial-branch=main']);
  for (const [key, value] of Object.entries(settings)) await git(folder, ['config', key, value]);
  return Repo.open(folder);
}
