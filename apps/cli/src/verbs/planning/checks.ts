import type { Planning, Problem, Source } from '@pan/planning';
import { PanError } from '@pan/store';
import { defineVerb, type Verb, type VerbContext } from '../../verb.ts';
import { readSource, toEdit } from './open.ts';
import { CHECK, checked } from './output.ts';

const PLANS = { target: { summary: "A phase's number, or the file of one plan" } } as const;

/** The plans that `target` names, and the phase that they are in. */
async function plansOf(
  context: VerbContext,
  target: string,
): Promise<{ planning: Planning; phase?: string; plans: Source[] }> {
  const { planning, phaseOfDirectory } = await toEdit(context);
  if (/\.md$/i.test(target)) {
    const plan = readSource(planning, context, target);
    return {
      planning,
      phase: plan.file.split('/').slice(0, -1).map(phaseOfDirectory).findLast(Boolean),
      plans: [plan],
    };
  }
  const { id, number, planFiles } = planning.listing(target);
  const plans = planFiles
    .filter(({ superseded }) => !superseded)
    .map(({ file }) => ({ file, text: planning.disk.read(file) }));
  if (plans.length > 0) return { planning, phase: id, plans };
  throw new PanError('no_plans', `Phase ${number} has no plans.`, { fix: 'Plan it first.' });
}

const planStructure = defineVerb({
  name: 'verify plan-structure',
  summary: 'Check that a plan has what a builder and the gate need',
  args: PLANS,
  ...CHECK,
  async run({ target }, context) {
    const { attempt, checkPlanStructure, parsePlan, unreadable } = await import('@pan/planning');
    const reads = (await plansOf(context, target)).plans.map(({ file, text }) =>
      attempt(file, () => parsePlan(text, file)),
    );
    const plans = reads.flatMap(({ value }) => value ?? []);
    const result = checked(
      reads.flatMap((read): Problem[] => (read.error ? [unreadable(read)] : checkPlanStructure(read.value))),
    );
    const tasks = plans
      .flatMap((plan) => plan.tasks)
      .map(({ name, files, action, verify, done }) => ({
        name,
        hasFiles: files.length > 0,
        hasAction: !!action,
        hasVerify: !!verify,
        hasDone: !!done,
      }));
    return {
      ...result,
      valid: result.ok,
      errors: result.reasons.map(({ message }) => message),
      task_count: tasks.length,
      tasks,
      frontmatter_fields: [...new Set(plans.flatMap(({ keyLines }) => Object.keys(keyLines)))],
    };
  },
});

const decisions = defineVerb({
  name: 'verify decisions',
  summary: "Check that plans cite only decisions that the phase's design records",
  args: PLANS,
  ...CHECK,
  async run({ target }, context) {
    const { checkDecisions } = await import('@pan/planning');
    const { planning, phase, plans } = await plansOf(context, target);
    const file = phase === undefined ? undefined : planning.listing(phase).notes.design;
    return checked(checkDecisions(file === undefined ? undefined : { file, text: planning.disk.read(file) }, plans));
  },
});

const reviewFocus = defineVerb({
  name: 'verify review-focus',
  summary: 'Check that each plan pins its risks to a task and a test',
  args: PLANS,
  ...CHECK,
  async run({ target }, context) {
    const { attempt, checkReviewFocus, unreadable } = await import('@pan/planning');
    const reads = (await plansOf(context, target)).plans.map((plan) =>
      attempt(plan.file, () => checkReviewFocus(plan)),
    );
    return checked(reads.flatMap((read) => (read.error ? [unreadable(read)] : read.value)));
  },
});

const requirementsLint = defineVerb({
  name: 'requirements lint',
  summary: 'Check that each requirement has a criterion that a test can decide, and a phase',
  ...CHECK,
  async run(_, context) {
    const { planning, lintRequirements } = await toEdit(context);
    const requirements = planning.requirements() ?? {
      file: planning.pathFor('requirements'),
      items: [],
      traceability: [],
    };
    return checked(lintRequirements(requirements, planning.roadmap()));
  },
});

export const planChecks: Verb[] = [planStructure, decisions, reviewFocus, requirementsLint];
