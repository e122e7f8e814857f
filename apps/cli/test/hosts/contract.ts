import { testScenario } from '@pan/harness';
import { test } from 'vitest';
import { agentArrivesWhole, loadsAll, noHookUntilTrusted } from './scenarios/installation.ts';
import { judgeIsKnown } from './scenarios/judge.ts';
import { phaseWithOneRefusal } from './scenarios/phase.ts';

/** What PAN shows on every host. A control runs on one quick host, unless the fault that it plants is a host's own. */
export function testHost(host) {
  for (const scenario of [phaseWithOneRefusal(host), loadsAll('local'), loadsAll('global'), judgeIsKnown(host)]) {
    testScenario(test, scenario, { host, controls: host === 'claude' });
  }
  testScenario(test, agentArrivesWhole, { host });
  testScenario(test, noHookUntilTrusted, { host, controls: host === 'codex' });
}
