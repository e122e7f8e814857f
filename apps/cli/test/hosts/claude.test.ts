import { testScenario } from '@pan/harness';
import { test } from 'vitest';
import { testHost } from './contract.ts';
import { besideOwnSettings, budgetSpent, settingsWithComment } from './scenarios/claude.ts';

testHost('claude');
for (const scenario of [besideOwnSettings, settingsWithComment, budgetSpent]) testScenario(test, scenario);
