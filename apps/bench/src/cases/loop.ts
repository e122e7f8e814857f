import { scriptHost } from '../inputs/host.ts';
import { writeLongRun } from '../inputs/long-run.ts';
import { Stage } from '../measure/stage.ts';
import { type Case, refreshed, verbs } from './case.ts';
import { planned, writing } from './stages.ts';

const RUN = 'autodev run --host claude --until {phase}';
const NOTE = { 'docs/rounding.md': 'Prices are rounded.\n' };

const focused = planned.after('pan focus plan --category features --max-items 1');
const granted = planned.after('pan conductor spawn pan-executor --phase {phase} --plan 01');
const published = planned.after('pan bus publish lessons Cents');

/** One run takes a quarter of a project's phases. */
const longRun = new Stage([({ project, shape }) => writeLongRun(project.root, shape.perPhase(1 / 4).length)]);

export const LOOP: Case[] = [
  ...verbs(planned, [
    'demo',
    RUN,
    'worktree create trial',
    ['focus scan', { says: 'Round the' }],
    'focus plan',
    'squad list',
    'squad show build',
    'conductor spawn pan-executor --phase {phase} --plan 01',
    'bus publish lessons Cents',
  ]),
  ...verbs(planned.after(`pan ${RUN}`), ['autodev report', 'autodev replay']),
  ...verbs(
    planned.after('pan worktree create trial'),
    [['worktree list', { says: 'trial' }], 'worktree remove .pan/worktrees/trial', 'worktree cleanup'],
    refreshed('.pan/worktrees/trial'),
  ),
  ...verbs(
    planned.after((world) => scriptHost(world, { 'focus-auto--': NOTE })),
    ['focus auto --host claude --category features --max-items 1'],
  ),
  ...verbs(longRun, [
    ['merge request', { name: 'merge request, for every phase at once' }],
    ['autodev report', { name: 'autodev report, on every phase' }],
  ]),
  ...verbs(focused, ['focus show {answer.items.0.id}']),
  ...verbs(focused.after(writing(NOTE)), ['focus gate {answer.items.0.id}']),
  ...verbs(granted, ['conductor done 1', 'conductor status', 'conductor abort', 'conductor reset']),
  ...verbs(published, ['bus list', ['bus drain lessons', { says: 'Cents' }]]),
];
