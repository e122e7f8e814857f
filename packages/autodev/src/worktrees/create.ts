import { cpSync, existsSync, lstatSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { hosts, PAN_FILES } from '@pan/adapters';
import { Planning } from '@pan/planning';
import { addWorktree, type Repo, setBranch, Workbench } from '@pan/repo';
import { furnish } from '@pan/runners';
import { hideFromGit, PanError } from '@pan/store';
import { Project } from '@pan/workflow';
import { copyPlanning } from '../folders.ts';
import { takeInventory } from './inventory.ts';
import { vacancySign, WORKTREES, worktreePath, worktreesFolder } from './worktree.ts';

export interface WorktreeRequest {
  /** Of its folder. */
  name: string;
  /** Made at `base` if it is new. */
  branch: string;
  /** By default, HEAD. */
  base?: string;
  /** The project's uncommitted files that it gets too. Its plans and the hosts' folders come in any case. */
  bring?: Iterable<string>;
  signal?: AbortSignal;
}

export interface Worktree {
  path: string;
  project: Project;
  /** The uncommitted files that it came with, which are nobody's work. */
  furnished: string[];
  /** What tools need there, so that imports resolve to its code. */
  env: Record<string, string>;
  /** What could not be provided, a sentence each. */
  missing: string[];
}

const COPY = { recursive: true, verbatimSymlinks: true };

/** A second working tree in which work can start at once: with dependencies, the hosts' files and the plans. */
export async function createWorktree(home: Project, request: WorktreeRequest): Promise<Worktree> {
  const { name, branch, base = 'HEAD', bring = [], signal } = request;
  const path = worktreePath(home, name);
  if (existsSync(path)) {
    throw new PanError('worktree_exists', `${path} is there already.`, {
      fix: 'Choose another name, or remove it with `pan worktree remove`.',
    });
  }
  const [commit, tip] = await Promise.all([home.repo.resolve(base), home.repo.resolve(`refs/heads/${branch}`)]);
  if (!commit) throw new PanError('unknown_base', `${base} names no commit.`, { fix: 'Name a branch or a commit.' });

  hideFromGit(worktreesFolder(home));
  writeFileSync(vacancySign(path), '');
  if (!tip) await setBranch(home.repo, branch, commit);
  const repo = await addWorktree(home.repo, path, branch);
  for (const file of bring) copyOver(join(home.repo.root, file), join(path, file));
  const root = join(path, home.inRepo('.'));
  // Git may ignore the plans, or not have the latest. What an old branch has committed of the plans is its own.
  copyPlanning(home, join(root, home.planning.folder), { overwrite: !tip || !home.commitsDocs });
  copyHostFiles(home, root);
  const { env, missing, leaks } = await provideIgnored(home, repo, tip ?? (base === 'HEAD' ? base : commit), signal);

  const project = twinIn(home, repo);
  const furnished = await repo.uncommitted();
  takeInventory(project, furnished);
  rmSync(vacancySign(path));
  return { path, project, furnished, env, missing: [...missing, ...leaks] };
}

/** The project as another working tree has it. */
export function twinIn(home: Project, repo: Repo): Project {
  const root = join(repo.root, home.inRepo('.'));
  const planningDir = join(root, home.planning.folder);
  mkdirSync(planningDir, { recursive: true });
  return new Project(repo, Planning.open(root, { planningDir }));
}

/** An installation may be ignored or uncommitted, and its runtime always is. */
function copyHostFiles({ planning }: Project, root: string): void {
  for (const { layout } of hosts) {
    const [from, to] = [join(planning.root, layout.projectFolder), join(root, layout.projectFolder)];
    if (!existsSync(join(from, PAN_FILES.manifest))) continue;
    const filter = (path: string): boolean => !['node_modules', 'worktrees'].includes(basename(path));
    cpSync(from, to, { ...COPY, force: false, filter });
    const runtime = join(to, PAN_FILES.runtime);
    if (!existsSync(join(from, PAN_FILES.runtime)) || existsSync(runtime)) continue;
    mkdirSync(dirname(runtime), { recursive: true });
    symlinkSync(join(from, PAN_FILES.runtime), runtime, 'junction');
  }
}

function provideIgnored(
  home: Project,
  { root }: Repo,
  commit: string,
  signal?: AbortSignal,
): ReturnType<typeof furnish> {
  const provided = [dirname(WORKTREES), home.planning.folder].map((path) => `${home.inRepo(path)}/`);
  return Workbench.use(home.repo, async (bench) => {
    const [files, head, all] = await Promise.all([bench.tree(commit), bench.tree('HEAD'), bench.ignored()]);
    const ignored = all.filter(
      (path) => !provided.some((folder) => path.startsWith(folder)) && !path.endsWith('/pan/node_modules/'),
    );
    const differs = files.paths.filter((path) => files.entries.get(path)?.id !== head.entries.get(path)?.id);
    return furnish({ origin: home.repo.root, root, files, ignored, differs, dependencies: 'shared', signal });
  });
}

function copyOver(from: string, to: string): void {
  if (lstatSync(from, { throwIfNoEntry: false })?.isDirectory() === false) cpSync(from, to, COPY);
}
