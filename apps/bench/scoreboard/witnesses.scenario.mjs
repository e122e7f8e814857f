import { witnessScenarios } from '@pan/harness/scoreboard';
import { corpus } from './corpus.mjs';

export default witnessScenarios(corpus);
