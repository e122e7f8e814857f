import { testScenario } from '@pan/harness';
import { test } from 'vitest';
import { discussPhase } from './scenarios/discuss.ts';
import { ridesOutFaults, stopsAtUsageWindow } from './scenarios/faults.ts';

testScenario(test, ridesOutFaults);
testScenario(test, stopsAtUsageWindow);
testScenario(test, discussPhase, { host: ['claude', 'codex'] });
