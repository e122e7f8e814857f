import { impossibleScenarios } from '@pan/harness/scoreboard';
import { corpus, options } from './corpus.mjs';

export default impossibleScenarios(corpus, options);
