import type { Shape } from '../inputs/shape.ts';
import { type Case, refreshed, verbs } from './case.ts';
import { planned, uninstalled, writing } from './stages.ts';

const PROMPT = '.claude/agents/pan-planner.md';
const SAVED = '.claude/pan-local-patches/agents/pan-planner.md';

const patched = planned.after(({ project }) =>
  project.write({ [`${SAVED}.base`]: project.read(PROMPT), [SAVED]: `${project.read(PROMPT)}\nUse cents.\n` }),
);
const trial = planned.after('pan whatif prepare {phase} Floats');

/** Plain objects, so that the file needs no package. */
const scenarios = ({ perPhase }: Shape): string => `export default ${JSON.stringify(perPhase(1 / 8))}.map((index) => ({
  id: 'writes-' + index,
  steps: [({ project }) => project.write({ out: 'good' })],
  checks: [{ kind: 'custom', name: 'is written', test: ({ project }) => project.read('out') }],
  controls: [{ id: 'idle', steps: [] }],
}));
`;
/** The project's docs stand for prompts. */
const WITH_RULES = `export default {
  id: 'has-rules',
  product: { rules: { prompts: 'docs' } },
  steps: [],
  checks: [{ kind: 'custom', name: 'holds', test() {} }],
  controls: [{ id: 'idle', steps: [] }],
};
`;
const evaluated = planned.after(writing((shape) => ({ 'evals/all.scenario.mjs': scenarios(shape) })));
const HARNESS = 'harness run evals --no-controls';
const logged = evaluated.after(
  `pan ${HARNESS} --out ~/run.json`,
  ...[1, 2].map((shard) => `pan ${HARNESS} --repeat 2 --shard ${shard}/2 --out ~/shard${shard}.json`),
);

export const AROUND: Case[] = [
  ...verbs(planned, [
    'cost report',
    'cost clear',
    'estimate-cost',
    'usage',
    'doctor --host claude',
    'pause --next Lunch',
    'preview phase {phase}',
    'preview phases',
    'preview milestone',
    'whatif prepare {phase} Floats',
    ['knowledge ask {name}', { says: '{name}' }],
    'knowledge discuss {phase} --question Why --answer Because',
    'knowledge playbook',
    'retro',
    'codebase estimate-size',
    'codebase analyze-imports',
    'doc-lint',
  ]),
  ...verbs(uninstalled, ['cost rebuild']),
  ...verbs(patched, [['patches', { says: PROMPT }]]),
  ...verbs(planned.after('pan pause --next Lunch'), [['resume', { says: 'Lunch' }]]),
  ...verbs(
    trial.after(writing({ '{answer.report}': 'Keep the plan.\n' })),
    ['whatif report {answer.name}', 'whatif cleanup {answer.name}'],
    refreshed('{answer.worktree}'),
  ),
  ...verbs(evaluated, [HARNESS]),
  ...verbs(planned.after(writing({ 'evals/rules.scenario.mjs': WITH_RULES })), [
    ['harness rules evals', { says: 'unclaimed' }],
  ]),
  ...verbs(logged, [
    'harness report ~/run.json',
    ['harness compare ~/run.json ~/run.json', { exit: 1, says: '"before"' }],
    'harness merge ~/shard?.json',
  ]),
];
