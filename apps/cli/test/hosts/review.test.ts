import { check, defineScenario, exec, testScenario } from '@pan/harness';
import { expect, test } from 'vitest';
import { CODE, PLAN, PLANNING, plan, WORK } from '../gates/shop.ts';
import { FLOATS, NULL_CART, OPEN_DOOR, report } from '../review/reports.ts';
import { pan } from './product.ts';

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
    hosts: ['claude', 'gemini'],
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
