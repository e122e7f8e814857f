import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { isRepositoryRoot, PanError } from '@pan/store';

const FOLDER = '.planning';

export interface Location {
  /** The project's folder. */
  root: string;
  /** The planning folder. */
  dir: string;
}

export function locate(cwd: string, planningDir?: string): Location | undefined {
  for (const folder of upToGitRoot(cwd)) {
    const dir = resolve(folder, planningDir ?? FOLDER);
    if (isFolder(dir)) return { root: ownerOf(dir) ?? folder, dir };
  }
  if (planningDir === undefined) return undefined;
  throw new PanError('no_planning', `There is no planning folder at ${resolve(cwd, planningDir)}.`, {
    fix: 'Give --planning-dir the folder that holds the roadmap.',
  });
}

/** Where a project that has no planning folder would get one: at the root of its repository, or else in `cwd`. */
export function locationToBe(cwd: string): Location {
  const root = [...upToGitRoot(cwd)].find(isRepositoryRoot) ?? resolve(cwd);
  return { root, dir: join(root, FOLDER) };
}

/** The folder and its parents, as far as the root of its repository. */
export function* upToGitRoot(start: string): Generator<string> {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    yield folder;
    if (isRepositoryRoot(folder) || dirname(folder) === folder) return;
  }
}

/** Where PAN keeps what it can do without, out of git's sight: in the repository's own folder, or else the user's. */
export function asideFolder(root: string, env: NodeJS.ProcessEnv = process.env): string {
  const git = join([...upToGitRoot(root)].at(-1) ?? root, '.git');
  return existsSync(join(git, 'HEAD')) ? join(git, 'pan') : userCache(env);
}

export function userCache(env: NodeJS.ProcessEnv = process.env): string {
  // Loaded here, since every hook and verb would otherwise wait for it.
  return join(env.XDG_CACHE_HOME || join(process.getBuiltinModule('node:os').homedir(), '.cache'), 'pan');
}

/** `app/.planning` and `app/.planning/tracks/x` both belong to `app`. */
function ownerOf(dir: string): string | undefined {
  const at = `${dir}${sep}`.lastIndexOf(`${sep}${FOLDER}${sep}`);
  return at < 0 ? undefined : dir.slice(0, at) || sep;
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
