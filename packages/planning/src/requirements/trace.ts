import type { Plan, Truth } from '../plan/plan.ts';
import { sameId } from './ids.ts';
import type { Requirements } from './requirements.ts';

export type TraceResult = 'passed' | 'failed' | 'not_checked' | 'not_applicable';

export interface TracedTruth {
  plan: string;
  truth: string;
  test?: string;
  /** The tasks that write or run the test. */
  tasks: string[];
  result: TraceResult;
}

export interface TracedRequirement {
  id: string;
  text?: string;
  /** A criterion's id is its requirement's, with its place in the list: `CART-01.2`. */
  criteria: { id: string; text: string; truths: TracedTruth[]; result: TraceResult }[];
  truths: TracedTruth[];
  /** `passed` only if every criterion has a test and every test passed. */
  result: TraceResult;
}

export interface TraceInput {
  ids: readonly string[];
  requirements?: Requirements;
  plans: readonly Plan[];
  /** How a test, named as `file::name`, ended in the run. Undefined if it did not run, or was skipped. */
  resultOf(test: string): 'passed' | 'failed' | undefined;
}

/** Follows each requirement through its criteria, tasks and tests to a result. */
export function traceRequirements({ ids, requirements, plans, resultOf }: TraceInput): TracedRequirement[] {
  const stated = plans
    .filter(({ superseded }) => !superseded)
    .flatMap((plan) =>
      plan.truths.map((truth) => ({
        covers: truth.covers.length > 0 ? truth.covers : plan.requirements,
        traced: traceTruth(plan, truth, resultOf),
      })),
    );
  const covering = (names: readonly string[]): TracedTruth[] =>
    stated
      .filter(({ covers }) => covers.some((id) => names.some((name) => sameId(id, name))))
      .map(({ traced }) => traced);

  return ids.map((id) => {
    const definition = requirements?.items.find((item) => sameId(item.id, id));
    const criteria = (definition?.criteria ?? []).map(({ text }, index) => {
      const truths = covering([id, `${id}.${index + 1}`]);
      return { id: `${id}.${index + 1}`, text, truths, result: worst(truths) };
    });
    const truths = covering([id, ...criteria.map((criterion) => criterion.id)]);
    const owners = plans.filter((plan) => !plan.superseded && plan.requirements.some((listed) => sameId(listed, id)));
    const docsOnly =
      owners.length > 0 && owners.every(({ type }) => type === 'docs') && truths.every(({ test }) => !test);
    return {
      id,
      text: definition?.text,
      criteria,
      truths,
      result: docsOnly ? 'not_applicable' : worst([...criteria, ...truths]),
    };
  });
}

function traceTruth(plan: Plan, { text, test }: Truth, resultOf: TraceInput['resultOf']): TracedTruth {
  if (!test)
    return { plan: plan.id, truth: text, tasks: [], result: plan.type === 'docs' ? 'not_applicable' : 'not_checked' };
  const [file = test] = test.split('::');
  const tasks = plan.tasks.flatMap(({ name, files, verify }, index) =>
    files.includes(file) || verify?.text.includes(file) ? [name ?? `Task ${index + 1}`] : [],
  );
  return { plan: plan.id, truth: text, test, tasks, result: resultOf(test) ?? 'not_checked' };
}

function worst(parts: readonly { result: TraceResult }[]): TraceResult {
  const order = ['failed', 'not_checked', 'passed', 'not_applicable'] as const;
  return order.find((result) => parts.some((part) => part.result === result)) ?? 'not_checked';
}
