import type { PhaseListing, Planning } from '@pan/planning';
import type { Tree, Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import { withPhaseBase } from '../review/change.ts';
import { unlessNoRepository } from './version.ts';

/** A file as it stood at the phase's base, under whatever name. */
export function textAtBase(planning: Planning, phase: PhaseListing, file: string): Promise<string | undefined> {
  return withPhaseBase(planning, phase, async ({ project, bench, base }) => {
    const path = project.inRepo(file);
    const changes = await bench.diff(base.tree, await bench.snapshot());
    return base.tree.read(changes.find((change) => change.path === path)?.oldPath ?? path);
  });
}

/** The code that the phase has changed, as it is now. */
export async function changedTexts(planning: Planning, phase: PhaseListing): Promise<string[]> {
  const texts = withPhaseBase(planning, phase, ({ project, bench, base }) => textsSince(project, bench, base.tree));
  return (await texts.catch(unlessNoRepository)) ?? [];
}

/** The files that differ from an earlier tree, as they are now. */
export async function textsSince({ isCode }: Project, bench: Workbench, earlier: Tree): Promise<string[]> {
  const now = await bench.snapshot();
  const changes = (await bench.diff(earlier, now)).filter(({ path }) => isCode(path));
  return (await Promise.all(changes.map(({ path }) => now.read(path)))).filter((text) => text !== undefined);
}
