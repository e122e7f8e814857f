import { gateScenarios } from '@pan/harness/scoreboard';
import { corpus, options } from './corpus.mjs';

export default await gateScenarios(corpus, options);
