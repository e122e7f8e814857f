import type { Verb } from '../../verb.ts';
import { experimentVerbs } from './experiment.ts';
import { runVerbs } from './experiment-run.ts';
import { learnVerbs } from './learn.ts';
import { memoryVerbs } from './memory.ts';
import { upkeepVerbs } from './memory-upkeep.ts';
import { optimizeVerbs } from './optimize.ts';

export const learningVerbs: readonly Verb[] = [
  ...learnVerbs,
  ...optimizeVerbs,
  ...memoryVerbs,
  ...upkeepVerbs,
  ...experimentVerbs,
  ...runVerbs,
];
