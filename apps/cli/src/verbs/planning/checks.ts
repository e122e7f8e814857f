import type { Source } from '@pan/planning';
import { defineVerb, type Verb, type VerbContext } from '../../verb.ts';
import { readSource, toEdit } from './open.ts';
import { CHECK, checked } from './output.ts';

const PLANS = { target: { summary: "A phase's number, or the file of one plan" } } as const;

async function plansNamed(target: string, context: VerbContext): Promise<Source[]> {
  const { planning, planSources } = await toEdit(context);
  return /\.md$/i.test(target) ? [readSource(planning, context, target)] : planSources(planning, target);
}

const planStructure = defineVerb({
  name: 'verify plan-structure',
  summary: 'Check that a plan has what a builder and the gate need',
  args: PLANS,
  ...CHECK,
  async run({ target }, context) {
    const { structureOf } = await toEdit(context);
    const { problems, ...parts } = structureOf(await plansNamed(target, context));
    const result = checked(problems);
    const errors = result.reasons.map(({ message }) => message);
    return { ...result, valid: result.ok, errors, task_count: parts.tasks.length, ...parts };
  },
});

const decisions = defineVerb({
  name: 'verify decisions',
  summary: "Check that plans cite only decisions that the phase's design records",
  args: PLANS,
  ...CHECK,
  async run({ target }, context) {
    const { planning, decisionProblems } = await toEdit(context);
    return checked(decisionProblems(planning, await plansNamed(target, context)));
  },
});

const reviewFocus = defineVerb({
  name: 'verify review-focus',
  summary: 'Check that each plan pins its risks to a task and a test',
  args: PLANS,
  ...CHECK,
  async run({ target }, context) {
    const { reviewFocusProblems } = await toEdit(context);
    return checked(reviewFocusProblems(await plansNamed(target, context)));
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
