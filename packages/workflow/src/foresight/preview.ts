import type { Planning } from '@pan/planning';
import type { Forecast } from '@pan/usage';
import { type BlastRadius, blastRadius } from './blast-radius.ts';

export interface PhasePreview extends BlastRadius {
  cost: { phase: Forecast; per_plan: Forecast };
}

/** What a phase will touch, and what it may cost. */
export async function previewPhase(planning: Planning, name: string): Promise<PhasePreview> {
  const radius = await blastRadius(planning, name);
  const { per_plan, per_phase, open_phases } = await (await import('../cost/estimate.ts')).estimateCost(planning);
  const { id } = planning.listing(name);
  return { ...radius, cost: { phase: open_phases.find(({ phase }) => phase === id)?.forecast ?? per_phase, per_plan } };
}
