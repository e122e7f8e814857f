import { PanError } from '@pan/store';
import { docs } from './docs.ts';
import { findings } from './findings.ts';
import type { Lane } from './lane.ts';
import { prompts } from './prompts.ts';
import { mutants, surface, verbs } from './tests.ts';

/** In the order in which they unlock: the more mechanical its gate, the sooner. */
export const LANES: readonly Lane[] = [mutants, surface, verbs, docs, findings, prompts];

export function laneNamed(name: string): Lane {
  const lane = LANES.find((one) => one.name === name);
  if (lane) return lane;
  const fix = `Choose from: ${LANES.map((one) => one.name).join(', ')}.`;
  throw new PanError('usage', `There is no lane ${JSON.stringify(name)}.`, { fix });
}
