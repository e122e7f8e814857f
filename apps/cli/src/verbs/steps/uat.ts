import { count } from '@pan/page/words';
import type { Walkthrough } from '@pan/planning';
import type { Step } from '@pan/workflow/steps';
import { defineVerb, type Verb } from '../../verb.ts';
import { PHASE } from '../gates/reporting.ts';
import { toEdit } from '../planning/open.ts';
import { needPerson } from './attended.ts';
import { stepDue, stepText } from './routing.ts';

function gapLines({ gaps }: Walkthrough): string[] {
  return gaps.map(
    ({ number, name, stage, session, root_cause }) =>
      `- Test ${number}, ${name}: ${stage}${session ? `, in session ${session}` : ''}${root_cause ? `. ${root_cause}` : ''}`,
  );
}

function walkthroughText(walkthrough: Walkthrough & { next: Step }): string {
  const { phase, tests, current, gaps } = walkthrough;
  if (current) {
    return [
      `Test ${current.number} of ${tests.length}: ${current.name}`,
      ...(current.expected && current.expected !== current.name ? [`Expected: ${current.expected}`] : []),
      ...(current.reported ? [`A fix has been built for: ${current.reported}`] : []),
    ].join('\n');
  }
  const passed = tests.filter(({ result }) => result === 'pass');
  const next = gaps.some(({ stage }) => stage === 'reported')
    ? `Next: pan uat diagnose ${phase}`
    : stepText(walkthrough.next);
  const moved = tests.flatMap(({ number, name, result, moved_to }) =>
    result === 'issue' && moved_to ? `- Test ${number}, ${name}: its issue moved to phase ${moved_to}` : [],
  );
  const tally = `${passed.length} of ${count(tests, 'test')} passed, with ${count([...gaps, ...moved], 'issue')}.`;
  return [tally, ...gapLines(walkthrough), ...moved, next].join('\n');
}

const start = defineVerb({
  name: 'uat start',
  summary: 'Begin or resume an acceptance test of a phase, and show what a person should try next',
  args: PHASE,
  async run({ phase }, context) {
    needPerson(context, 'An acceptance test');
    const { planning, startWalkthrough } = await toEdit(context);
    return { ...(await startWalkthrough(planning, phase)), next: await stepDue(planning, context) };
  },
  text: walkthroughText,
});

const record = defineVerb({
  name: 'uat record',
  summary: "Record a person's verdict on one test, and show the next",
  args: { ...PHASE, number: { summary: "The test's number" } },
  flags: {
    result: { type: 'string', choices: ['pass', 'issue', 'skipped'], summary: 'The verdict', required: true },
    said: { type: 'string', value: 'TEXT', summary: 'Their words, unchanged. An issue needs them' },
  },
  async run({ phase, ...verdict }, context) {
    needPerson(context, 'A verdict');
    const { planning, recordVerdict } = await toEdit(context);
    return { ...(await recordVerdict(planning, phase, verdict)), next: await stepDue(planning, context) };
  },
  text: walkthroughText,
});

const diagnose = defineVerb({
  name: 'uat diagnose',
  summary: 'Open a debug session for each issue of an acceptance test, and show how far each has come',
  args: PHASE,
  async run({ phase }, context) {
    const { planning, diagnoseGaps } = await toEdit(context);
    return diagnoseGaps(planning, phase);
  },
  text: (walkthrough) =>
    [`Phase ${walkthrough.phase} has ${count(walkthrough.gaps, 'open issue')}.`, ...gapLines(walkthrough)].join('\n'),
});

export const uatVerbs: Verb[] = [start, record, diagnose];
