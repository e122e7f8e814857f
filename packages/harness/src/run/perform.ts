import type { Check } from '../checks/check.ts';
import { isUnmet, messageOf } from '../outcomes.ts';
import type { Change, Scenario } from '../scenario.ts';
import type { Stage } from '../stage/stage.ts';
import type { CheckResult } from './log.ts';

/** A scenario with a control or an arm laid over it. */
export type Variant = Scenario & Partial<Change>;

/** Installs the product, takes the steps until one falls short, and makes the checks. */
export async function perform(variant: Variant, stage: Stage, seatModel: () => Promise<void>): Promise<CheckResult[]> {
  const [shortfall] = await attempt('the installation', () => variant.product?.install?.(stage));
  if (shortfall) return [shortfall];
  stage.installed.push(...stage.outputs.splice(0));
  // Not an attempt: a sabotage that goes wrong must not be taken for one that worked.
  await variant.before?.(stage);
  if (stage.project.git('status', '--porcelain')) stage.project.commit('Install');
  if (variant.trusted !== false) stage.trust();
  await seatModel();

  const results: CheckResult[] = [];
  for (const [index, step] of variant.steps.entries()) {
    if (results.length === 0) results.push(...(await attempt(`step ${index + 1}`, () => step(stage))));
  }
  for (const check of variant.checks) results.push(await evaluate(check, stage));
  return results;
}

/** A step that falls short is a failed check. Any other error is the trial's. */
async function attempt(name: string, step: () => unknown): Promise<CheckResult[]> {
  try {
    await step();
    return [];
  } catch (error) {
    if (!isUnmet(error)) throw error;
    return [{ kind: 'step', name, status: 'failed', detail: messageOf(error) }];
  }
}

async function evaluate({ kind, name, test }: Check, stage: Stage): Promise<CheckResult> {
  try {
    await test(stage);
    return { kind, name, status: 'passed' };
  } catch (error) {
    return { kind, name, status: isUnmet(error) ? 'failed' : 'error', detail: messageOf(error) };
  }
}
