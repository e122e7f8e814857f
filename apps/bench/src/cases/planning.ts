import { type Case, verbs } from './case.ts';
import { built, planned, writing } from './stages.ts';

const READS = [
  'status',
  'progress',
  'next',
  'state',
  'state-snapshot',
  'roadmap analyze',
  'phases list --type plans',
  'phase-plan-index {phase}',
  'init plan-phase {phase}',
  'init progress',
];

const researched = planned.after(
  writing({
    '{folder}/questions.md': '# Open questions\n\n1. Are amounts whole?\n',
    '{folder}/research.md': `| # | Question | Answer | Source | Confidence | Decision it settles |
|---|---|---|---|---|---|
| 1 | Are amounts whole? | Yes | package.json, ${new Date().toISOString().slice(0, 10)} | HIGH | Use cents |
`,
  }),
);
const SCORE =
  'clarify score --phase {phase} --missing edge-cases --clear scope,data,ux,quality,integrations,constraints,terminology,completion';
const scored = planned.after(`pan ${SCORE}`);
const ASK = "clarify ask edge-cases 'And none?' --recommend Zero --phase {phase}";

export const PLANNING: Case[] = [
  ...verbs(
    planned,
    READS.flatMap((words): [string, Partial<Case>][] => [
      [words, { aim: 'read' }],
      [words, { name: `${words}, first read`, before: 'rm -rf .git/pan/parsed' }],
    ]),
  ),
  ...verbs(planned, [
    'status --html',
    ['roadmap get-phase {phase}', { says: '{name}' }],
    'roadmap slice {phase}',
    'roadmap update-plan-progress {phase}',
    'phase add Wishes',
    'phase insert {phase} Wishes',
    'phase remove {next}',
    'phase next-decimal {phase}',
    ['find-phase {phase}', { says: '{folder}' }],
    'verify plan-structure {phase}',
    'verify decisions {phase}',
    'verify review-focus {phase}',
    'verify document plan --phase {phase}',
    'requirements lint',
    'state load',
    'state get Status',
    'state snapshot',
    'state json',
    'state update Status Paused',
    'state patch --Status Paused',
    'state update-progress',
    'state advance-plan',
    'state add-decision --summary Cents',
    'state add-blocker --text Keys',
    'state resolve-blocker --text bank',
    'state record-metric --phase {phase} --plan 1 --duration 4min',
    'state record-session --stopped-at Lunch',
    ['list-todos', { says: 'todo-0' }],
    'todo add Round prices',
    'todo complete todo-0.md',
    'config-get model_profile',
    'config-set model_profile budget',
    'health',
    'validate health',
    'prompt exec-phase {phase}',
    'template plan --phase {phase}',
    'ceremony {phase}',
    'validation {phase}',
    'brief pan-planner --phase {phase}',
    'brief pan-executor --phase {phase} --plan 01',
    'clarify --phase {phase}',
    [SCORE, { name: 'clarify score --phase {phase}' }],
    'standards list',
    'resolve-model pan-executor --phase {phase}',
  ]),
  ...verbs(built, ['verify phase-completeness {phase}']),
  ...verbs(planned.after('pan standards list'), ['standards select {answer.standards.0.id}']),
  ...verbs(planned.after('pan todo add Round prices'), ['commit Notes']),
  ...verbs(researched, [
    'research check {folder}/questions.md {folder}/research.md',
    'research lint {folder}/research.md',
  ]),
  ...verbs(scored, [ASK]),
  ...verbs(scored.after(`pan ${ASK}`), ['clarify answer 1 Nothing --phase {phase}']),
];
