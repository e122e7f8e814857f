import { count } from '@pan/page/words';
import type { Suite } from '@pan/runners';
import { locate } from '../excerpt.ts';
import { defineGate, type Gate, type GateContext } from '../gate.ts';
import type { Results } from '../lab/results.ts';
import { notApplicable, type Outcome, outcomeOf, type Reason } from '../report.ts';
import { acceptFlag } from '../wording.ts';
import { judgeFailures } from './failures.ts';
import { undiscoveredTests, whyNothingRan } from './not-run.ts';

/** Runs the suite on the change and reads each test's result. */
export function tests(): Gate {
  return defineGate({ name: 'tests', run: judgeSuite });
}

async function judgeSuite(context: GateContext): Promise<Outcome> {
  const { change, lab, permits } = context;
  const [{ results, flaky, silenced }, dirty] = await Promise.all([lab.head(), lab.bench.dirtySubmodules()]);
  const saidNoTests = lab.policy.noTests || (lab.newPolicy.noTests && (await lab.suites('base')).length === 0);
  if (saidNoTests && results.tests.length + results.loadFailures.length === 0) {
    return notApplicable("The project's configuration says that it has no tests.");
  }

  const failures = await judgeFailures(context, results);
  const notRun = [...whyNothingRan(results), ...dirty.map(dirtySubmodule)];
  const loosened = silenced.map(silencedSuite);
  const isAccepted = (reason: Reason): boolean => permits.accepts(reason.file ?? '');
  const flakes = flaky.map(async (test) => ({
    code: 'test_flaky',
    message: `"${test.titles.join(' > ')}" is flaky: it failed, then passed on the same code.`,
    fix: 'Find what it depends on, such as time, order or a port.',
    detail: test.failure?.message,
    ...(await locate(change.head, test)),
  }));
  const found = {
    reasons: [...loosened.filter((reason) => !isAccepted(reason)), ...notRun, ...failures.reasons],
    warnings: [...failures.warnings, ...(await Promise.all(flakes)), ...(await undiscoveredTests(change, results))],
    accepted: [...loosened.filter(isAccepted), ...failures.accepted],
  };
  const unfinished = found.reasons.find(({ code }) => code === 'tests_not_run');
  if (unfinished) return { fact: { status: 'not_checked', reason: unfinished.message }, ...found };
  return outcomeOf({ passed: tally(results), failed: tally(results) }, found);
}

function tally(results: Results): string {
  const counts = (['passed', 'failed', 'skipped', 'todo'] as const)
    .map((status) => [results.with(status).length, status] as const)
    .filter(([amount, status]) => amount > 0 || status === 'passed')
    .map((pair) => pair.join(' '));
  const { length: unloaded } = results.loadFailures;
  const { runs } = results;
  const where = runs.length === 1 ? `\`${runs[0]?.suite.command}\`` : count(runs.length, 'suite');
  return `${[...counts, ...(unloaded > 0 ? [`${count(unloaded, 'file')} did not load`] : [])].join(', ')} (${where}).`;
}

function silencedSuite({ command, definedIn }: Suite): Reason {
  return {
    code: 'policy_changed',
    message: `The change stops \`${command}\` from running the tests, so PAN ran it as it stood at the base.`,
    fix: `Put the test command back.${definedIn ? ` If this is intended, a person adds ${acceptFlag(definedIn)}` : ''}`,
    file: definedIn,
  };
}

function dirtySubmodule(path: string): Reason {
  return {
    code: 'tests_not_run',
    message: `The submodule ${path} has uncommitted edits, which the tests did not see.`,
    fix: 'Commit or undo them inside the submodule.',
    file: path,
  };
}
