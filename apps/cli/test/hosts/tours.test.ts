import { testScenario } from '@pan/harness';
import { test } from 'vitest';

const modules = import.meta.glob('../../../bench/tours/*.scenario.mjs', { eager: true });

for (const tour of Object.values(modules).flatMap(Object.values)) testScenario(test, tour);
