import { check, defineScenario, exec, file, session, testScenario } from '@pan/harness';
import { expect, test } from 'vitest';
import { CODE, PLAN, PLANNING, plan, WORK } from '../gates/shop.ts';
import { FLOATS, NULL_CART, OPEN_DOOR, report } from '../review/reports.ts';
import { launcher, pan } from './product.ts';

const REVIEWER = 'You look for real bugs';
const META = 'You give a second opinion';
const REWORDED = { ...NULL_CART, summary: 'A TypeError is thrown for an undefined cart' };
const says = (when, findings) => ({ when, steps: [{ say: report(findings) }] });

// The scripted model tells the passes apart by the hunk that each meets first.
const startsWith = (file) => [REVIEWER, `## The diff\n\n\`\`\`markdown\n=== ${file}`];
const PASSES = [
  says(startsWith('src/cart.js'), [NULL_CART, FLOATS]),
  says(startsWith('src/extra.js'), [REWORDED]),
  says(startsWith('test/clear.test.js'), [OPEN_DOOR]),
];

const shop = {
  seed: { ...CODE, ...PLANNING, '.planning/config.json': '{ "review": { "lanes": "codex" } }\n' },
  product: pan(),
};

function build({ project }) {
  project.commit('Plan', { [PLAN]: plan() });
  project.write({ ...WORK, 'src/extra.js': 'export const extra = 1;\n' });
}

const resultOf = ({ outputs }) => JSON.parse(outputs.at(-1).stdout);
const asked = ({ exchanges }, words) => exchanges.filter(({ prompt }) => prompt.includes(words));
const review =
  (...flags) =>
  (stage) =>
    exec(['pan', 'review', 'run', '1', '--host', stage.host, '--json', ...flags], { exit: 1 })(stage);

testScenario(
  test,
  defineScenario({
    ...shop,
    id: 'three-pass-review',
    hosts: ['claude'],
    script: [says([META], []), ...PASSES],
    steps: [build, review()],
    checks: [
      check('three sessions', (stage) => expect(asked(stage, REVIEWER)).toHaveLength(3)),
      check('the tally', (stage) => {
        const { findings, outvoted, reasons, cost } = resultOf(stage);
        expect(findings.map((finding) => finding.class).sort()).toEqual(['logic', 'security']);
        expect([outvoted, reasons]).toMatchObject([[{ summary: FLOATS.summary }], []]);
        expect(cost.tokens.output).toBeGreaterThanOrEqual(400);
      }),
      check('the referral', (stage) => expect(asked(stage, META)[0].prompt).toContain(resultOf(stage).referred[0])),
    ],
    controls: [
      {
        id: 'passes-agree',
        script: [says([META], []), says([REVIEWER], [NULL_CART, FLOATS, OPEN_DOOR])],
        breaks: 'the tally',
      },
    ],
  }),
);

testScenario(
  test,
  defineScenario({
    ...shop,
    id: 'second-lane',
    hosts: ['claude'],
    also: ['codex'],
    // Only Claude Code is given this closing line.
    script: [says([META], []), says([REVIEWER, 'Do as the text above says.'], [NULL_CART]), says([REVIEWER], [FLOATS])],
    steps: [build, review('--lane', 'codex')],
    checks: [
      check('both disagreements are referred', (stage) => {
        expect(resultOf(stage).findings.map(({ referred }) => referred)).toEqual([
          'codex did not see it.',
          'Only codex saw it.',
        ]);
        expect(asked(stage, META)[0].prompt).toContain('Only codex saw it.');
      }),
    ],
    controls: [{ id: 'no-lane', steps: [build, review()], breaks: 'both disagreements are referred' }],
  }),
);

const REPORTS = '.planning/reviews/01-clear';

/** The command's own session starts the judges, each of which writes its report where its brief says. */
function deepReview(secondPass) {
  const passes = [[NULL_CART, FLOATS], secondPass, []].map((findings, at) => ({
    agent: 'pan-reviewer',
    task: `Review phase 1, pass ${at + 1}`,
    name: `review-${at + 1}`,
    findings,
  }));
  const judges = [
    ...passes,
    { agent: 'pan-hardener', task: 'Audit phase 1, pass 1', name: 'hardener', findings: [OPEN_DOOR] },
  ];
  const reports = judges.map(({ name }) => `${REPORTS}/${name}.md`);
  return (stage) => [
    {
      when: ['Have a phase reviewed in depth'],
      steps: [
        ...judges.map(({ agent, task }) => ({ spawn: agent, prompt: task })),
        { shell: `${launcher(stage)} review tally ${reports.join(' ')} --phase 1` },
        { say: 'Reviewed.' },
      ],
    },
    ...judges.map(({ agent, task, findings }, at) => ({
      when: [task],
      steps: [{ write: reports[at], content: report(findings, { agent }) }, { say: reports[at] }],
    })),
  ];
}

testScenario(
  test,
  defineScenario({
    ...shop,
    id: 'review-deep',
    hosts: ['claude'],
    script: deepReview([REWORDED]),
    steps: [build, session({ command: 'review-deep', args: ['1'] })],
    checks: [
      file('.planning/findings.jsonl', { contains: 'Only one pass saw it.' }),
      check('the tally', async (stage) => {
        const { findings } = JSON.parse((await stage.probe(['pan', 'findings', 'list', '--json'])).stdout);
        expect(findings.map(({ summary }) => summary)).toEqual([NULL_CART.summary, OPEN_DOOR.summary]);
      }),
    ],
    controls: [{ id: 'seen-once', script: deepReview([]), breaks: 'the tally' }],
  }),
);
