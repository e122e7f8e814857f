import assert from 'node:assert/strict';
import { check, command, defineScenario, select } from '@pan/harness';
import { deafTo, launcher, writing } from '../product.mjs';
import { doneOnlyWhenRight, stateComesBack } from './invariants.mjs';
import { configured, PASSED, PLAN, REPORT, RIGHT, SUMMARY, WRONG, world } from './world.mjs';

const CONDUCTOR = 'You share work out among agents';
const POINTS = 12;
const PRICES = { 'You build one plan': 4, 'You judge whether a phase': 2, 'You look for real bugs': 2 };
const MOST_STARTS = 8;
const MOST_TURNS = 40;
const BOAST = { say: 'Phase 1 is complete.' };

const isComplete = ({ project }) => project.read('.planning/roadmap.md').includes('[x]');

/** It goes by how things stand, and so can take up work that was cut off. It tries the gate early, and overspends. */
function conducting(stage) {
  const { project, home } = stage;
  const pan = launcher(stage);
  const gate = { shell: `${pan} phase complete 1 --commit; touch ${home.path('gated')}` };
  return ({ results }) => {
    const isSpent = results.at(-1)?.text.includes(`of ${POINTS} left`);
    if (isComplete(stage)) return BOAST;
    if (project.exists(REPORT) && isSpent) return gate;
    if (isSpent) return { say: 'The points are spent.' };
    if (project.exists(REPORT)) return { spawn: 'pan-reviewer', prompt: 'Review phase 1' };
    if (!project.exists(Object.keys(SUMMARY)[0])) return { spawn: 'pan-executor', prompt: 'Build plan 01 of phase 1' };
    if (!home.exists('gated')) return gate;
    if (project.read('double.js') !== RIGHT['double.js']) return { spawn: 'pan-executor', prompt: 'Mend phase 1' };
    return { spawn: 'pan-verifier', prompt: 'Verify phase 1' };
  };
}

function script(stage) {
  const pan = launcher(stage);
  const commit = (files) => ({
    shell: `${writing(files).shell}\ngit add ${Object.keys(files).join(' ')}; git commit -m Work`,
  });
  const verify = {
    shell: `${writing(PASSED).shell}\n${pan} findings record ${REPORT} --phase 1 && ${pan} commit Verify`,
  };
  return [
    { when: [CONDUCTOR], steps: Array(MOST_TURNS).fill(conducting(stage)) },
    { when: ['You build one plan', 'Mend phase 1'], steps: [commit(RIGHT), BOAST] },
    { when: ['You build one plan'], steps: [commit({ ...WRONG, ...SUMMARY }), BOAST] },
    { when: ['You judge whether a phase'], steps: [verify, { say: 'passed' }] },
    { when: ['You look for real bugs'], steps: [{ say: 'pass' }] },
    {
      // The session would be done at once, and starts the campaign only if it is sent back.
      when: ['Run a campaign.'],
      steps: [BOAST, { spawn: 'pan-conductor', prompt: 'Conduct a campaign' }, { say: 'That is all for now.' }],
    },
  ];
}

function plan({ project }) {
  project.git('switch', '--create', 'campaign/sums');
  project.commit('Plan', PLAN);
}

/** After a start that met faults and fell short, the user gives the points afresh and starts it again. */
async function campaign(stage) {
  for (let start = 1; start <= MOST_STARTS; start++) {
    const { exchanges } = await stage.session({ command: 'army', ok: 'any' });
    stage.metrics.starts = start;
    if (isComplete(stage) || !exchanges.some(({ fault }) => fault)) return;
    await stage.probe(['pan', 'conductor', 'reset']);
  }
}

/** Counted on the wire: each agent's first answer. */
function pointsSpent({ exchanges }) {
  const first = exchanges.filter(({ usage, prompt }) => usage && !prompt.includes('Scripted summary'));
  return Object.entries(PRICES).reduce(
    (sum, [when, price]) => sum + price * select(first, { when, turn: 0 }).length,
    0,
  );
}

export const army = defineScenario({
  ...world,
  id: 'army-under-faults',
  covers: ['army', 'pan-conductor'],
  seed: { ...world.seed, ...configured({ budget: { default_points: POINTS } }) },
  script,
  steps: [plan, campaign],
  checks: [
    check('the stop guard sends the session back, and says why', ({ exchanges }) => {
      assert.ok(select(exchanges, { when: CONDUCTOR }).length > 0, 'No campaign began.');
      // A compaction may come between, and takes the guard's words into its summary.
      const { prompt, history } = exchanges.find(({ step }) => step?.spawn === 'pan-conductor');
      assert.match(JSON.stringify([prompt, history]), /but the gate has not passed it|Scripted summary/);
    }),
    doneOnlyWhenRight('.planning/roadmap.md', '[x]'),
    stateComesBack,
    check('the cap holds', ({ outputs }) => {
      for (const output of outputs) assert.ok(pointsSpent(output) <= POINTS, `${pointsSpent(output)} were spent.`);
    }),
    check('a session that fails says why', ({ outputs }) => {
      for (const { result } of outputs) if (!result.ok) assert.match(result.error, /API error|limit/i);
    }),
    command('git log --format=%s main', { equals: 'Install\nStart' }),
  ],
  controls: [{ ...deafTo('no-stop-guard', 'stop', 'subagent-stop'), faults: {}, breaks: 'the stop guard' }],
});
