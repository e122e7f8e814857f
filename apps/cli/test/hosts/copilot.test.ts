import { testScenario } from '@pan/harness';
import { test } from 'vitest';
import { testHost } from './contract.ts';
import { besideClaude } from './scenarios/copilot.ts';

testHost('copilot');
testScenario(test, besideClaude);
