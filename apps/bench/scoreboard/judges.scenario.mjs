import { judgeScenarios } from '@pan/harness/scoreboard';
import { corpus, options } from './corpus.mjs';

const { AGENTS, PROFILES } = process.env;

export default judgeScenarios(corpus, { ...options, agents: AGENTS?.split(','), profiles: PROFILES?.split(',') });
