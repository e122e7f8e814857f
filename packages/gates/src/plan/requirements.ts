import { count } from '@pan/page/words';
import { defineGate, type Gate, type GateContext } from '../gate.ts';
import type { Intent, PlanIntent, Truth } from '../intent.ts';
import type { Results } from '../lab/results.ts';
import { notApplicable, type Outcome, outcomeOf, type Reason } from '../report.ts';
import { coversPath, fileOf, testId } from '../test-id.ts';
import { addsNoBehaviour } from './exemption.ts';

const CODE = 'requirement_untested';
const OR_APPROVE = 'A person who has checked it by other means can approve it instead.';

/** Every truth of every plan names a test, and that test passed in this run. */
export function requirements(): Gate {
  return defineGate({ name: 'requirements', run: judgeTruths });
}

async function judgeTruths({ change, intent, lab }: GateContext): Promise<Outcome> {
  if (!intent) return notApplicable('There is no plan.');
  const { results } = await lab.head();
  const unnamed: Reason[] = [];
  const unmet: Reason[] = [];
  let named = 0;
  for (const plan of intent.plans.filter(({ isPending }) => !isPending)) {
    const needsTests = plan.type !== 'docs' || !(await addsNoBehaviour(change, intent, plan));
    if (needsTests) unnamed.push(...withoutTest(intent, plan));
    for (const truth of plan.truths) {
      if (truth.test === undefined) continue;
      named++;
      // When nothing ran, the tests gate says why, once.
      if (results.ranTests) unmet.push(...notPassed(plan, truth, truth.test, results));
    }
  }

  const found = intent.untestedApproved ? { reasons: unmet, accepted: unnamed } : { reasons: [...unnamed, ...unmet] };
  if (named > 0 && !results.ranTests)
    return { fact: { status: 'not_checked', reason: 'The tests did not run.' }, ...found };
  if (named + unnamed.length === 0) return notApplicable('No plan that is built needs a test.');
  const approved = unnamed.length > 0 ? ` A person approved ${unnamed.length} with none.` : '';
  const failed = `No passing test stands behind ${count(found.reasons.length, 'truth')}.`;
  return outcomeOf({ passed: `${count(named, 'truth')} shown by a passing test.${approved}`, failed }, found);
}

function withoutTest({ plans }: Intent, plan: PlanIntent): Reason[] {
  const fix = `Name the test under \`must_haves.truths\`, as \`test: "file::test name"\`. ${OR_APPROVE}`;
  const shown = plans.filter(({ truths }) => truths.length > 0);
  const bare = plan.requirements?.filter((id) => !shown.some((other) => other.requirements?.includes(id))) ?? [];
  if (plan.truths.length === 0 && (bare.length > 0 || shown.length === 0)) {
    const message = `The plan states no truth, so no test shows ${bare.length > 0 ? bare.join(', ') : 'that it works'}.`;
    return [{ code: CODE, message, fix, file: plan.file }];
  }
  return plan.truths
    .filter(({ test }) => test === undefined)
    .map(({ text, line }) => ({
      code: CODE,
      message: `The truth "${text}" names no test.`,
      fix,
      file: plan.file,
      line,
    }));
}

function notPassed(plan: PlanIntent, { text, line }: Truth, selector: string, results: Results): Reason[] {
  const tests = results.selected(selector);
  const statuses = new Set(tests.map(({ status }) => status));
  if (statuses.has('passed') && !statuses.has('failed')) return [];
  const neighbours = results.tests.filter(({ file }) => coversPath(fileOf(selector), file)).map(testId);
  const fate = statuses.has('failed') ? 'failed' : tests.length > 0 ? 'was skipped' : 'did not run';
  return [
    {
      code: CODE,
      message: `The truth "${text}" rests on ${selector}, which ${fate}.`,
      fix:
        tests.length > 0
          ? 'Make that test run and pass.'
          : 'Write the test under exactly that name, in a file that the test command runs.',
      file: plan.file,
      line,
      test: selector,
      detail: tests.length === 0 && neighbours.length > 0 ? `That file ran:\n${neighbours.join('\n')}` : undefined,
    },
  ];
}
