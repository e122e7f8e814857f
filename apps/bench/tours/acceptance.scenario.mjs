import { command, file, wire } from '@pan/harness';
import { CODE, noting, PHASE, PLAN_BLANKS, PLANNING, SESSION, WORK } from './cart.mjs';
import { agent, asking, defineTour, form, stop } from './tour.mjs';

const CAUSE = 'The badge is cached';
const COMPLAINT = 'The badge still says 1 item';

const BUILT = {
  ...WORK,
  [`${PHASE}/01-01-plan.md`]: `---\nwave: 1\nrequirements: [CART-01]\nfiles_modified: [clear.js, clear.test.js]
must_haves:\n  truths:\n    - { truth: A cart can be emptied, test: "clear.test.js::empties the cart" }\n---\n`,
  [`${PHASE}/01-01-summary.md`]: '---\nstatus: complete\n---\n',
};

// The model knows the user's words, and the session's name, only from what the host brings it.
const recordReply = ({ history }) =>
  `pan uat record 1 1 --result issue --said '${/The badge [^'\n]*/.exec(history.at(-1).given)}'`;

const GAP_BLANKS = {
  ...PLAN_BLANKS,
  'source file': 'badge.js',
  'calling file': 'badge.test.js',
  'test file': 'badge.test.js',
  symbol: 'badge',
};

export const acceptance = defineTour({
  id: 'from-a-complaint-to-a-plan',
  seed: { ...CODE, ...PLANNING },
  stops: [
    ({ project }) => project.commit('Build', BUILT),
    stop(
      'verify-phase 1 --uat',
      'pan uat start 1',
      asking('Clear a cart. Is it empty?', COMPLAINT),
      recordReply,
      'pan uat diagnose 1',
      agent(
        'pan-debugger',
        'Diagnose the session',
        `pan brief pan-debugger --about ${SESSION}`,
        noting({ root_cause: CAUSE }),
      ),
      'pan uat diagnose 1',
      'pan commit "docs: acceptance test of phase 1"',
      "pan next | grep 'plan-phase 1 --gaps'",
    ),
    stop(
      'plan-phase 1 --gaps',
      agent(
        'pan-planner',
        'Plan the gaps of phase 1',
        'pan brief pan-planner --phase 1',
        form('plan --phase 1', GAP_BLANKS),
        'pan verify document plan --phase 1',
      ),
      'pan verify plan-set 1',
      'pan commit "docs: plan phase 1"',
    ),
  ],
  checks: [
    file(`${PHASE}/01-uat.md`, { contains: COMPLAINT }),
    wire({ when: 'Diagnose the session', contains: COMPLAINT }),
    wire({ when: ['You write the plans'], contains: [CAUSE, COMPLAINT] }),
    command('pan next', { contains: 'exec-phase 1' }),
    command('pan phase gate 1', { exit: 1, contains: 'Build the plan that closes it' }),
  ],
});
