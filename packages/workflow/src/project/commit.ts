import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { isScratchFile } from '@pan/planning';
import { PanError, withLock } from '@pan/store';
import { openProject, type Project, type Where } from '../open.ts';
import { uncommittedFiles } from '../work.ts';

export interface Committed {
  committed: boolean;
  hash: string | null;
  reason:
    | 'committed'
    | 'nothing_to_commit'
    | 'skipped_commit_docs_false'
    | 'skipped_gitignored'
    | 'sensitive_file_detected';
  /** What was committed, or what stood in the way. */
  files: string[];
}

export const SENSITIVE =
  /(^|\/)(\.env(\.(?!example|sample|template)[^/]+)?|id_(rsa|ecdsa|ed25519)|credentials\.json|[^/]+\.(pem|key|p12|pfx))$/i;

/** Commits the named paths, or else the planning folder. Whatever else is changed or staged stays as it is. */
export async function commitFiles(where: Where, message: string, named: readonly string[] = []): Promise<Committed> {
  if (message.trim() === '') throw new PanError('usage', 'The commit message is empty.', { fix: 'Say what changed.' });
  const project = await openProject(where);
  const { repo, planning, planningPath } = project;
  const wanted = named.length > 0 ? named.map((path) => locate(project, where.cwd, path)) : [planningPath];
  const { commit_docs } = planning.config();
  const skip = (reason: Committed['reason'], files: string[] = []): Committed => ({
    committed: false,
    hash: null,
    reason,
    files,
  });
  // The lock keeps an edit from being half in the commit, and agents that work side by side out of git's own lock.
  return withLock(planning.dir, async () => {
    const changed = (await repo.uncommitted()).filter((path) => wanted.some((folder) => isWithin(folder, path)));
    const files = changed.filter((path) => !isWithin(planningPath, path) || (commit_docs && !isScratchFile(path)));
    const sensitive = files.filter((path) => SENSITIVE.test(path));
    if (sensitive.length > 0) return skip('sensitive_file_detected', sensitive);
    if (files.length > 0)
      return { committed: true, hash: (await repo.commit(message, files)) ?? null, reason: 'committed', files };
    if (!wanted.some((path) => isWithin(planningPath, path))) return skip('nothing_to_commit');
    if (!commit_docs) return skip('skipped_commit_docs_false');
    return skip((await repo.isIgnored(planningPath)) ? 'skipped_gitignored' : 'nothing_to_commit');
  });
}

/** Commits what the installer wrote. A file that also holds anybody's own change stays as it is. */
export async function commitInstallation(where: Where, message: string): Promise<Committed> {
  const project = await openProject(where);
  const skip = (reason: Committed['reason']): Committed => ({ committed: false, hash: null, reason, files: [] });
  // A project that keeps its plans out of git wants no other trace of PAN there.
  if (!project.planning.config().commit_docs) return skip('skipped_commit_docs_false');
  if (await project.repo.isIgnored(project.planningPath)) return skip('skipped_gitignored');
  const files = (await uncommittedFiles(project)).installed.map((path) => resolve(project.repo.root, path));
  return files.length > 0 ? commitFiles(where, message, files) : skip('nothing_to_commit');
}

/** A path as typed from the working folder or from the project's root, as the repository spells it. */
function locate({ repo, planning }: Project, cwd: string, path: string): string {
  const [fromCwd, fromRoot] = [resolve(realpathSync(cwd), path), resolve(realpathSync(planning.root), path)];
  const inRepo = relative(repo.root, !existsSync(fromCwd) && existsSync(fromRoot) ? fromRoot : fromCwd).replaceAll(
    sep,
    '/',
  );
  if (!/^\.\.(\/|$)/.test(inRepo)) return inRepo;
  throw new PanError('usage', `${path} is outside the repository.`, { fix: 'Name files of this project.' });
}

function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}
