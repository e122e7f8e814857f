import { testScenario } from '@pan/harness';
import { test } from 'vitest';
import { army } from '../../../bench/simulations/army.scenario.mjs';
import { autodev } from '../../../bench/simulations/autodev.scenario.mjs';
import { focusAuto } from '../../../bench/simulations/focus.scenario.mjs';

// One seed each. `pan harness run apps/bench/simulations --repeat 20` runs twenty.
testScenario(test, autodev, { seed: 3, repeat: 1 });
testScenario(test, focusAuto, { seed: 1, repeat: 1 });
testScenario(test, army, { seed: 5, repeat: 1 });
