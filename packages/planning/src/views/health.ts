import { PanError } from '@pan/store';
import type { Problem } from '../checks/problem.ts';
import { diagnose } from '../health/diagnose.ts';
import { isRepairable, REPAIRABLE, repair } from '../health/repair.ts';
import type { Planning } from '../tree/planning.ts';

export interface Health {
  problems: (Problem & { repairable: boolean })[];
  changed: string[];
}

/** What is wrong with the planning files, once the problems with these codes, or `all`, have been repaired. */
export async function healthAfter(planning: Planning, repairs: readonly string[]): Promise<Health> {
  const unknown = repairs.find((code) => code !== 'all' && !isRepairable(code));
  if (unknown !== undefined) {
    throw new PanError('usage', `PAN cannot repair "${unknown}".`, {
      fix: `Name one of ${REPAIRABLE.join(', ')}, or all.`,
    });
  }
  const changed: string[] = [];
  for (const code of REPAIRABLE)
    if (repairs.includes(code) || repairs.includes('all')) changed.push(...(await repair(planning, code)));
  const problems = (await planning.remember('health', () => diagnose(planning))).map((problem) =>
    isRepairable(problem.code)
      ? { ...problem, fix: `Run \`pan health --repair ${problem.code}\`.`, repairable: true }
      : { ...problem, repairable: false },
  );
  return { problems, changed };
}
