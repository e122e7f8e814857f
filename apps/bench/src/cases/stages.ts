import type { Files } from '@pan/harness';
import { finishedCode, work } from '../inputs/code.ts';
import { phaseSteps, scriptHost } from '../inputs/host.ts';
import { planningTree, summary, verification } from '../inputs/planning.ts';
import { records, review, transcripts } from '../inputs/records.ts';
import type { Shape } from '../inputs/shape.ts';
import { Stage, type Step } from '../measure/stage.ts';

/** Writes into the project. The paths and texts of a plain table may have `{blanks}`. */
export function writing(files: Record<string, string> | ((shape: Shape) => Files)): Step {
  if (typeof files === 'function') return ({ project, shape }) => project.write(files(shape));
  return (world) =>
    world.project.write(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [world.fill(path), world.fill(text)])),
    );
}

export const COMMIT = 'git add --all && git commit --quiet --message=Work';

/** A repository whose earlier phases are complete, and whose others are planned. */
export const uninstalled = new Stage([
  writing((shape) => ({ ...finishedCode(shape), ...planningTree(shape), ...records(shape) })),
  ({ home, project, shape }) => home.write(transcripts(project.root, shape)),
  (world) => scriptHost(world, { other: {}, ...phaseSteps(world.shape.current, world.shape) }),
  `git init --quiet && ${COMMIT} && git gc --quiet`,
]);

export const planned = uninstalled.after(
  'pan-install --claude --local --yes',
  'pan cost rebuild',
  'pan verify plan-set {phase}',
  COMMIT,
  'pan status',
);

/** The current phase is built, on a branch. The change grows with the project. */
export const built = planned.after(
  'git switch --quiet --create work',
  'pan phase start {phase}',
  writing((shape) => {
    const { current, perPhase } = shape;
    const made = current.plans.map((plan) => ({
      ...work(plan, perPhase(1 / 8).length, shape),
      ...summary(current, plan),
    }));
    return Object.assign({}, ...made);
  }),
  COMMIT,
  ({ home, shape }) =>
    home.write({ 'review.md': review(shape.current), 'second.md': `Again.\n${review(shape.current)}` }),
);

export const reviewed = built.after(
  'pan findings record ~/review.md --phase {phase}',
  'pan findings list --status open',
);

export const verified = built.after(
  writing(({ current }) => verification(current)),
  'pan findings record {folder}/*-verification.md --phase {phase}',
  COMMIT,
);

export const completed = verified.after('pan phase complete {phase} --commit');
