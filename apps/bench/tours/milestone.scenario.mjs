import { command, file } from '@pan/harness';
import { writing } from '../product.mjs';
import { building, CODE, PHASE, PLAN_BLANKS, testOf, verdict } from './cart.mjs';
import { agent, defineTour, form, stop } from './tour.mjs';

const QUESTION = 'Does slice change its array?';
const REVIEWS = '.planning/reviews/01-clear';
const SETTLED = 'scope,data,ux,quality,integrations,constraints,terminology,completion';
const OPEN_DOOR = {
  class: 'security',
  severity: 'high',
  file: 'clear.js',
  line: 1,
  symbol: 'clear',
  summary: 'Any user can clear a cart that is not theirs',
  evidence: '`export const clear = (cart) => cart.slice(0, 0);`',
};

const researching = (name, task, flag = '') => [
  ...form(`questions ${flag}`, { 'A question that blocks the work, and the decision that waits for it': QUESTION }),
  `pan verify document questions ${flag}`,
  agent(
    name,
    task,
    `pan brief ${name} ${flag}`,
    form(`research ${flag}`, {
      'The question': QUESTION,
      'The answer': 'No',
      'A URL or a file': 'total.js',
      'HIGH, MEDIUM or LOW': 'HIGH',
      'What follows from it': 'Use slice',
    }),
    `pan verify document research ${flag}`,
  ),
];

const judging = (name, task, report, findings) =>
  agent(name, task, `pan brief ${name} --phase 1`, writing({ [report]: verdict(name, findings) }));
const recording = (name, task, report) => {
  const judge = judging(name, task, report);
  return { ...judge, moves: [...judge.moves, `pan findings record ${report} --phase 1`] };
};

export const milestone = defineTour({
  id: 'from-an-idea-to-the-next-milestone',
  seed: CODE,
  stops: [
    stop(
      'new-project A cart that can be emptied --auto --research',
      'pan next',
      `pan clarify score --clear ${SETTLED},edge-cases`,
      form('project', { "The project's name": 'Cart', 'user or default': 'user' }),
      'pan verify document project',
      researching('pan-project-researcher', 'Research the project'),
      form('requirements', {
        'AREA-01': 'CART-01',
        'AREA-02': 'CART-02',
        'One thing that a user can do': 'A cart can be emptied',
        'a trigger': 'a cart is cleared',
        'a response that a test can observe': 'return a cart with 0 lines',
        'something goes wrong': 'the cart is empty',
        'what the user gets instead': 'return a cart with 0 lines',
      }),
      'pan verify document requirements',
      agent(
        'pan-roadmapper',
        'Write the roadmap',
        'pan brief pan-roadmapper',
        form('roadmap', {
          'v1.0': 'v1.0',
          "The milestone's name": 'Basics',
          "The phase's name": 'Clear',
          'What a user can do once it is complete': 'A cart can be emptied',
          'Nothing, or an earlier phase': 'Nothing',
          'AREA-01, AREA-03': 'CART-01',
          'Something that a user can observe': 'A cart can be emptied',
        }),
        'pan verify document roadmap',
      ),
      'pan state update-progress',
      'pan commit "docs: define the milestone"',
    ),
    stop(
      'assumptions 1',
      form('assumptions --phase 1', {
        'approach, order, scope, risk or dependency': 'approach',
        'high, medium or low': 'high',
        'confirmed, a correction, or not asked': 'not asked',
      }),
      'pan verify document assumptions --phase 1',
    ),
    stop(
      'discuss-phase 1 --auto',
      `pan clarify score --clear ${SETTLED} --missing edge-cases --phase 1`,
      "pan clarify ask edge-cases 'What of an empty cart?' --recommend 'It stays empty' --phase 1",
      form('context --phase 1'),
      'pan verify document context --phase 1',
    ),
    stop(
      'design-phase 1',
      agent('pan-designer', 'Design phase 1', 'pan brief pan-designer --phase 1', form('design --phase 1')),
      recording('pan-design-checker', 'Check the design of phase 1', `${PHASE}/01-design-check.md`),
      'pan verify document design --phase 1',
    ),
    stop(
      'plan-phase 1 --research',
      'pan ceremony 1',
      researching('pan-phase-researcher', 'Research phase 1', '--phase 1'),
      agent(
        'pan-planner',
        'Plan phase 1',
        'pan brief pan-planner --phase 1',
        form('plan --phase 1', PLAN_BLANKS),
        'pan verify document plan --phase 1',
      ),
      'pan validation 1',
      'pan verify plan-set 1',
      recording('pan-plan-checker', 'Check the plans of phase 1', `${PHASE}/01-plan-check.md`),
      'pan commit "docs: plan phase 1"',
    ),
    stop(
      'preview phase 1',
      agent('pan-previewer', 'Preview phase 1', 'pan brief pan-previewer --phase 1', 'pan preview phase 1'),
    ),
    stop(
      'exec-phase 1',
      'pan phase-plan-index 1',
      'pan phase start 1',
      building('Build plan 01 of phase 1', '--phase 1 --plan 01'),
      recording('pan-reviewer', 'Review phase 1', `${PHASE}/01-review.md`),
      'pan roadmap update-plan-progress 1',
      'pan commit "docs: build phase 1"',
    ),
    stop(
      'phase-tests 1',
      'pan requirements trace --phase 1',
      agent(
        'pan-executor',
        'Add tests to phase 1',
        writing({ 'empty.test.js': testOf('stays empty', 'clear([])', '[]') }),
        "pan commit 'test: an empty cart' --files empty.test.js",
      ),
      'pan test run --phase 1',
    ),
    stop(
      'review-deep 1',
      'pan review scope 1',
      [1, 2].map((pass) => judging('pan-reviewer', `Review phase 1, pass ${pass}`, `${REVIEWS}/review-${pass}.md`)),
      judging('pan-hardener', 'Audit phase 1, pass 1', `${REVIEWS}/hardener.md`, [OPEN_DOOR]),
      `! pan review tally ${REVIEWS}/*.md --phase 1`,
      agent('pan-meta-reviewer', 'Give a second opinion on phase 1', 'pan brief pan-meta-reviewer --phase 1'),
      'pan findings list --phase 1 --status open',
    ),
    stop(
      'learn',
      'pan learn',
      agent('pan-optimizer', 'Suggest rules for the project', 'pan brief pan-optimizer | grep security'),
      'pan optimize list',
    ),
    async (stage) => {
      const [{ id }] = JSON.parse((await stage.exec('pan findings list --status open --json')).stdout).findings;
      await stage.exec(`pan findings dispose ${id} --as dismissed --reason 'Carts have no owners'`);
    },
    stop(
      'verify-phase 1',
      agent(
        'pan-verifier',
        'Verify phase 1',
        'pan brief pan-verifier --phase 1',
        form(
          'verification --phase 1',
          {
            'passed, gaps_found or human_needed': 'passed',
            '2/3': '1/1',
            'A criterion, requirement or truth': 'A cart can be emptied',
            'verified, failed or uncertain': 'verified',
            'File and line, and what you ran': 'clear.js:1',
          },
          (text) =>
            text.replace(/^gaps:.*?^---/ms, 'gaps: []\nhuman_verification: []\nunrequested: []\nnot_checked: []\n---'),
        ),
        'pan verify document verification --phase 1',
        `pan findings record ${PHASE}/01-verification.md --phase 1`,
      ),
      'pan commit "docs: verify phase 1"',
      'pan phase complete 1 --commit',
    ),
    stop(
      'milestone-audit',
      agent('pan-integration-checker', 'Check the integration of milestone v1.0', 'pan milestone audit'),
      'pan milestone audit --write',
      "pan commit 'docs: audit the milestone'",
    ),
    stop('retro', 'pan retro'),
    stop('milestone-done v1.0 --cleanup', 'pan milestone complete v1.0 --commit --archive-phases'),
    stop('milestone-new --auto', 'pan next', 'pan list-todos', 'pan template requirements'),
  ],
  checks: [
    command('pan next', { contains: 'milestone-new' }),
    file('clear.js'),
    command('git status --porcelain', { equals: '' }),
  ],
});
