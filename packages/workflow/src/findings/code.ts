import { type Code, codeIn } from '@pan/findings';
import type { PhaseListing, Planning } from '@pan/planning';

/** The project's files, and how they stood at the phase's base. Git is loaded only if that is asked for. */
export function codeOfPhase(planning: Planning, phase: PhaseListing): Code {
  const earlier = new Map<string, Promise<string | undefined>>();
  const readAtBase = async (file: string): Promise<string | undefined> => {
    const { withPhaseBase } = await import('../review/change.ts');
    return withPhaseBase(planning, phase, async ({ project, bench, base }) => {
      const path = project.inRepo(file);
      const changes = await bench.diff(base.tree, await bench.snapshot());
      return base.tree.read(changes.find((change) => change.path === path)?.oldPath ?? path);
    });
  };
  const before = (file: string): Promise<string | undefined> => {
    const text = earlier.get(file) ?? readAtBase(file);
    earlier.set(file, text);
    return text;
  };
  return { ...codeIn(planning.root), before };
}
