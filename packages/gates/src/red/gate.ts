import { count } from '@pan/page/words';
import type { TestResult } from '@pan/runners';
import { locate } from '../excerpt.ts';
import { defineGate, type Gate, type GateContext } from '../gate.ts';
import { groupBy } from '../group-by.ts';
import type { PlanIntent } from '../intent.ts';
import { sidesOf } from '../lab/test-side.ts';
import { addsNoBehaviour } from '../plan/exemption.ts';
import { notApplicable, type Outcome, outcomeOf, type Reason } from '../report.ts';
import { selects, testId } from '../test-id.ts';
import { acceptFlag } from '../wording.ts';
import { newTests } from './new-tests.ts';
import { type Proof, prove } from './prove.ts';
import { undoingOf } from './undoing.ts';

const VACUITIES = {
  exists: 'asks only that a result is there or of some type',
  each: 'checks each item of a result and would pass with none',
  succeeds: 'asks only that there is no error, as from an empty function',
  own: 'checks only a function that it defines itself',
};

/** Shows that the tests of new behaviour fail without the change. */
export function red(): Gate {
  return defineGate({ name: 'red', run: judgeRed });
}

async function judgeRed(context: GateContext): Promise<Outcome> {
  const { change, intent, lab, permits } = context;
  const sides = await sidesOf(change);
  if (!intent && sides.source.length === 0) return notApplicable('The change touches no source.');
  if (!intent && sides.tests.length === 0) return notApplicable('The change adds no test.');
  const [{ results }, undoing] = await Promise.all([lab.head(), undoingOf(lab, sides.source)]);
  if (results.runs.length === 0) return notApplicable('There is no test to prove.');
  if (!results.ranTests || results.runs.some(({ outcome }) => outcome === 'timed_out')) {
    return { fact: { status: 'not_checked', reason: "The change's own tests did not run." } };
  }

  const fresh = new Set(await newTests(change, sides.tests, results));
  const promises = await promisedTests(context, results.with('passed'));
  const subjects = intent ? [...new Set(promises.flat(2))] : [...fresh];
  if (subjects.length === 0)
    return notApplicable(intent ? 'No plan names a passing test of new behaviour.' : 'The change adds no test.');
  const proofs = await prove(lab, subjects, undoing);
  const isProven = (tests: TestResult[]): boolean => tests.some((test) => proofs.get(test)?.kind === 'fails');

  const found = { reasons: [] as Reason[], warnings: [] as Reason[], accepted: [] as Reason[] };
  for (const truths of intent ? promises : [casesOf(subjects)]) {
    for (const [test] of truths.filter((tests) => !isProven(tests))) {
      const proof = test && proofs.get(test);
      if (!test || !proof || proof.kind === 'fails') continue;
      // Beside a truth that is proven, one that names an old test says what must keep working.
      const isWarning = !intent || (!fresh.has(test) && truths.some(isProven));
      const reason = { ...explain(test, proof, isWarning), ...(await locate(change.head, test)) };
      found[isWarning ? 'warnings' : permits.accepts(test) ? 'accepted' : 'reasons'].push(reason);
    }
  }

  const unknown = [...proofs.values()].find((proof) => proof.kind === 'unknown');
  if (unknown) return { fact: { status: 'not_checked', reason: unknown.why }, ...found };
  const proven = subjects.filter((test) => isProven([test])).length;
  const evidence = `${proven} of ${count(subjects.length, intent ? 'named test' : 'new test')} failed without the change.`;
  if (proven === 0 && !intent) return { fact: { status: 'failed', evidence }, ...found };
  return outcomeOf({ passed: evidence, failed: evidence }, found);
}

/** For each plan that promises new behaviour, for each of its truths, the passing tests that it names. */
async function promisedTests({ change, intent }: GateContext, passed: TestResult[]): Promise<TestResult[][][]> {
  if (!intent) return [];
  const named = async (plan: PlanIntent): Promise<TestResult[][]> =>
    (await addsNoBehaviour(change, intent, plan))
      ? []
      : plan.truths.map(({ test }) => passed.filter((result) => test !== undefined && selects(test, result)));
  return Promise.all(intent.plans.map(named));
}

/** The cases of one parametrised test stand or fall together. */
function casesOf(tests: TestResult[]): TestResult[][] {
  return [...groupBy(tests, (test) => (test.line === undefined ? testId(test) : `${test.file}:${test.line}`)).values()];
}

function explain(test: TestResult, proof: Exclude<Proof, { kind: 'fails' }>, isWarning: boolean): Reason {
  const name = `"${test.titles.join(' > ')}"`;
  const orAccept = isWarning ? '' : ` If it is right as it stands, a person adds ${acceptFlag(testId(test))}`;
  if (proof.kind === 'unknown') {
    const message = `PAN could not check that ${name} fails without the change.`;
    return { code: 'red_not_proven', message, detail: proof.why, fix: `Mend what stands in the way.${orAccept}` };
  }
  if (proof.kind === 'vacuous') {
    const message = `${name} ${VACUITIES[proof.how]}, so it does not show that the change works.`;
    return { code: 'red_not_proven', message, fix: `Assert on the value that the new code gives.${orAccept}` };
  }
  const how = proof.on === 'base' ? 'without the change' : "with the change's new functions blanked";
  return {
    code: 'red_not_proven',
    message: `${name} also passes ${how}, so it does not show that the change works.`,
    fix: isWarning
      ? 'If it is meant to test the change, assert on what only the new code does.'
      : `Assert on what only the new code does.${orAccept}`,
  };
}
