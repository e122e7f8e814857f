import { join } from 'node:path';
import { type Tree, Workbench } from '@pan/repo';
import type { Project } from './open.ts';

/** What may be part of an installation, and the folder of its project. Most changes have none, and load no host. */
const NEAR_A_HOST = /^(|.*?\/)(?:\.(?:claude|codex|gemini|opencode|github)\/|(?:\.mcp\.json|AGENTS\.md|GEMINI\.md)$)/;

/** Which paths of the change since `base` a gate should read. Installing PAN is nobody's work on the project. */
export async function workIn(
  { isCode }: Pick<Project, 'isCode'>,
  bench: Workbench,
  base: Tree,
): Promise<(path: string) => boolean> {
  const installed = await installedSince(bench, base);
  return (path) => isCode(path) && !installed.includes(path);
}

/** What is not committed outside the planning folder, as the repository spells it. */
export async function uncommittedFiles({
  repo,
  isCode,
}: Pick<Project, 'repo' | 'isCode'>): Promise<{ work: string[]; installed: string[] }> {
  const paths = (await repo.uncommitted()).filter(isCode);
  const installed = paths.some((path) => NEAR_A_HOST.test(path))
    ? await Workbench.use(repo, async (bench) => installedSince(bench, await bench.tree(await repo.resolve('HEAD'))))
    : [];
  return { work: paths.filter((path) => !installed.includes(path)), installed };
}

async function installedSince(bench: Workbench, before: Tree): Promise<string[]> {
  const [top, after] = [bench.repo.root, await bench.snapshot()];
  const paths = (await bench.diff(before, after)).map(({ path }) => path).filter((path) => NEAR_A_HOST.test(path));
  if (paths.length === 0) return [];
  const { writtenByInstaller } = await import('@pan/adapters');
  const roots = [...new Set(paths.map((path) => join(top, NEAR_A_HOST.exec(path)?.[1] || '.')))];
  return (await Promise.all(roots.map((root) => writtenByInstaller(paths, { top, root, before, after })))).flat();
}
