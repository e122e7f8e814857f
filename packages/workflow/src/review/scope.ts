import { coversPath } from '@pan/gates';
import { type Phase, type Planning, requirementsOfPhase, reviewFocusOf, type Summary } from '@pan/planning';
import { type ReviewedChange, readChange } from './change.ts';

export interface ReviewedPlan {
  id: string;
  objective?: string;
  must_haves: { truths: { text: string; test?: string }[]; artifacts: string[]; key_links: string[] };
  review_focus: string[];
}

/** What a review looks at, and what the change was meant to do. */
export interface Scope extends ReviewedChange {
  phase: string;
  /** Changed files that no summary lists. */
  unlisted: string[];
  plans: ReviewedPlan[];
  requirements: { id: string; text?: string; criteria: string[] }[];
  /** The executors' own doubts, the costliest first. */
  concerns: (Summary['concerns'][number] & { plan: string })[];
}

const COSTS = ['high', undefined, 'medium', 'low'];

/** The scope comes from the diff. What the summaries say only adds to it. */
export async function reviewScope(planning: Planning, phase: Phase): Promise<Scope> {
  const change = await readChange(planning, phase);
  const listed = phase.plans.flatMap(({ summary }) =>
    [summary?.value?.created ?? [], summary?.value?.modified ?? []].flat(),
  );
  const named = new Set(listed);
  const isListed = (path: string): boolean => named.has(path) || listed.some((entry) => coversPath(entry, path));
  const defined = planning.requirements()?.items ?? [];
  return {
    phase: phase.number,
    ...change,
    unlisted: change.files.map(({ path }) => path).filter((path) => !isListed(path)),
    plans: phase.plans.flatMap((entry) => intentOf(planning, entry) ?? []),
    requirements: requirementsOfPhase(planning, phase).map((id) => {
      const item = defined.find((candidate) => candidate.id === id);
      return { id, text: item?.text, criteria: item?.criteria.map(({ text }) => text) ?? [] };
    }),
    concerns: phase.plans
      .flatMap(({ id, summary }) => summary?.value?.concerns.map((concern) => ({ plan: id, ...concern })) ?? [])
      .sort((a, b) => COSTS.indexOf(a.cost) - COSTS.indexOf(b.cost)),
  };
}

function intentOf(planning: Planning, { id, plan: { value: plan } }: Phase['plans'][number]): ReviewedPlan | undefined {
  if (!plan || plan.superseded) return undefined;
  return {
    id,
    objective: plan.objective,
    must_haves: {
      truths: plan.truths.map(({ text, test }) => ({ text, test })),
      artifacts: plan.artifacts.map(({ path }) => path),
      key_links: plan.keyLinks.map(({ from, to }) => `${from} -> ${to}`),
    },
    review_focus: reviewFocusOf({ file: plan.file, text: planning.disk.read(plan.file) }),
  };
}
