import type { Plan } from '../plan/plan.ts';
import { isCheckpoint } from './plan-structure.ts';
import { error, type Problem, warning } from './problem.ts';

const COMFORTABLE = 3;

/** A plan has to fit one fresh session. */
export function checkPlanSize({ id, file, tasks }: Plan): Problem[] {
  const { length } = tasks.filter((task) => !isCheckpoint(task));
  if (length <= COMFORTABLE) return [];
  const finding = { message: `Plan ${id} has ${length} tasks.`, fix: 'Split it into plans of two or three.', file };
  return [(length > COMFORTABLE + 1 ? error : warning)('plan_too_large', finding)];
}
