import type { Verb } from '../../verb.ts';
import { planChecks } from './checks.ts';
import { commit } from './commit.ts';
import { configVerbs } from './config.ts';
import { healthVerbs } from './health.ts';
import { init } from './init.ts';
import { phaseReaders } from './phase-read.ts';
import { phaseWriters } from './phase-write.ts';
import { researchVerbs } from './research.ts';
import { roadmapVerbs } from './roadmap.ts';
import { stateReaders } from './state-read.ts';
import { stateWriters } from './state-write.ts';
import { todoVerbs } from './todos.ts';

export const planningVerbs: readonly Verb[] = [
  ...roadmapVerbs,
  ...phaseWriters,
  ...phaseReaders,
  ...planChecks,
  ...researchVerbs,
  ...stateReaders,
  ...stateWriters,
  ...todoVerbs,
  ...configVerbs,
  ...healthVerbs,
  init,
  commit,
];
