import type { Phase } from '@pan/planning';
import { PanError } from '@pan/store';

/** The phase's live plans, or the one with this id or number. */
export function plansNamed(phase: Phase, name: string | undefined): Phase['plans'] {
  const live = phase.plans.filter(({ plan }) => !plan.value?.superseded);
  const plans = live.filter(
    ({ id }) => name === undefined || id === name || id.endsWith(`-${name.replace(/^.*-/, '').padStart(2, '0')}`),
  );
  if (name === undefined || plans.length > 0) return plans;
  throw new PanError('unknown_plan', `Phase ${phase.number} has no plan ${name}.`, {
    fix: `Its plans are: ${live.map(({ id }) => id).join(', ') || 'none'}.`,
  });
}
