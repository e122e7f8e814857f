import { realpathSync } from 'node:fs';
import { posix, relative, sep } from 'node:path';
import { attempt, Planning } from '@pan/planning';
import { Repo } from '@pan/repo';
import { PanError } from '@pan/store';

export interface Where {
  /** Any folder inside the project. */
  cwd: string;
  planningDir?: string | undefined;
}

/** A planning folder and the repository around it. In a monorepo their roots differ. */
export class Project {
  readonly repo: Repo;
  readonly planning: Planning;
  readonly #prefix: string;

  /** `root` is where the project lies in the repository, if its planning folder is a copy from elsewhere. */
  constructor(repo: Repo, planning: Planning, root = planning.root) {
    this.repo = repo;
    this.planning = planning;
    this.#prefix = relative(repo.root, realpathSync(root)).replaceAll(sep, '/');
  }

  /** A path from the project's root, or a `file::name` that starts with one, as the repository spells it. */
  inRepo(path: string): string {
    const [file = '', ...name] = path.split('::');
    return [posix.join(this.#prefix, file), ...name].join('::');
  }

  fromRepo(path: string): string {
    return posix.relative(`/${this.#prefix}`, `/${path}`);
  }

  get planningPath(): string {
    return this.inRepo(this.planning.folder);
  }

  /** Whether planning files go into git. A configuration that cannot be read is for the gate to refuse. */
  get commitsDocs(): boolean {
    return attempt('config', () => this.planning.config()).value?.commit_docs ?? true;
  }

  /** As `name <email>`, for work that cannot go on without it. */
  async committer(): Promise<string> {
    const identity = await this.repo.identity();
    if (identity) return identity;
    throw new PanError('no_identity', 'git does not know who commits here.', {
      fix: 'Set `git config user.name` and `git config user.email`.',
    });
  }

  /** Whether a path of the repository is outside this planning folder and every other. */
  readonly isCode = (path: string): boolean => isOutsidePlanning(path) && !path.startsWith(`${this.planningPath}/`);
}

export function isOutsidePlanning(path: string): boolean {
  return !/(^|\/)\.planning\//.test(path);
}

export async function openProject(where: Where): Promise<Project> {
  const repo = await Repo.open(where.cwd);
  return new Project(repo, Planning.open(where.cwd, { planningDir: where.planningDir }));
}

/** The same for work that needs no roadmap. The planning folder may not exist yet. */
export async function beginProject(where: Where): Promise<Project> {
  const repo = await Repo.open(where.cwd);
  return new Project(repo, Planning.openOrNew(realpathSync(where.cwd), { planningDir: where.planningDir }));
}
