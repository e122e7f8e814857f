import { type Artifact, coversPath, type JudgeOptions, type PlanIntent, type Truth } from '@pan/gates';
import {
  attempt,
  type Phase,
  type Plan,
  parsePlan,
  requirementsFinishedBy,
  type Summary,
  traceRequirements,
} from '@pan/planning';
import type { Project } from '../open.ts';
import type { PhaseContext } from './context.ts';
import { declaredInTime } from './late-plans.ts';

/** Each readable plan, with what it declared before the work. A person's `accept` of its file takes it as it stands. */
export async function planIntents(context: PhaseContext, judging: JudgeOptions): Promise<PlanIntent[]> {
  const plans: PlanIntent[] = [];
  // One at a time, since a late plan may need the scratch folder.
  for (const entry of context.phase.plans) {
    const intent = await intentOf(context, entry, judging);
    if (intent) plans.push(intent);
  }
  const uncovered = uncoveredCriteria(context);
  return plans.map((plan) => {
    const own = uncovered.filter(({ id }) => plans.findLast(({ requirements }) => requirements?.includes(id)) === plan);
    return { ...plan, truths: [...plan.truths, ...own.map(({ text }) => ({ text }))] };
  });
}

/** Where truths cover some criteria of a requirement that this phase finishes, the rest count as truths with no test. */
function uncoveredCriteria({ project: { planning }, phase }: PhaseContext): { id: string; text: string }[] {
  if (!phase.plans.some(({ plan }) => plan.value?.truths.some(({ covers }) => covers.length > 0))) return [];
  const plans = planning
    .phases()
    .flatMap(({ planFiles }) => planFiles.flatMap(({ file }) => planning.read(file, parsePlan).value ?? []));
  const trace = attempt(planning.folder, () =>
    traceRequirements({
      ids: requirementsFinishedBy(planning, phase),
      requirements: planning.requirements(),
      plans,
      resultOf: () => undefined,
    }),
  );
  return (trace.value ?? []).flatMap(({ id, text, criteria, truths }) => {
    const parts = criteria.length > 0 ? criteria : [{ id, text, truths }];
    return parts
      .filter((part) => part.truths.length === 0)
      .map((part) => ({ id, text: `${part.id}: ${part.text ?? ''}` }));
  });
}

async function intentOf(
  context: PhaseContext,
  { id, plan, summary }: Phase['plans'][number],
  judging: JudgeOptions,
): Promise<PlanIntent | undefined> {
  const { project, footing } = context;
  const current = plan.value;
  if (!current || current.superseded) return undefined;
  const inRepo = (path: string): string => project.inRepo(path);
  const file = inRepo(plan.file);
  const isAccepted = judging.accept?.some((selector) => coversPath(selector, file));
  const stored = isAccepted ? undefined : (footing.basis.plans[id] ?? footing.latePlans[id]);
  // A version that could not be read declared nothing.
  const earlier = stored ? attempt(stored.file, () => parsePlan(stored.text, stored.file)).value : current;
  const declared = earlier ?? { ...current, type: 'execute', changesBehaviour: [] };
  const selectors = declared.changesBehaviour.map(inRepo);
  const permissions = {
    file,
    type: declared.type,
    files: [...declared.filesModified, ...declared.filesDeleted].map(inRepo),
    changesBehaviour:
      isAccepted || id in footing.basis.plans ? selectors : await declaredInTime(context, id, selectors, judging),
  };
  // A plan that is still to be built is refused for that alone. What it promises is not yet anybody's to mend.
  if (!summary) return { ...permissions, isPending: true, truths: [], artifacts: [], keyLinks: [] };
  return { ...permissions, ...promisesOf(project, declared, current, summary.value) };
}

/** What a built plan is held to: all that it promises now, and all that it promised before the work. */
export function promisesOf(
  project: Project,
  declared: Plan,
  current: Plan,
  claims: Summary | undefined,
): Pick<PlanIntent, 'requirements' | 'truths' | 'artifacts' | 'keyLinks' | 'claims'> {
  const inRepo = (path: string): string => project.inRepo(path);
  return {
    requirements: current.requirements,
    truths: truthsOf(declared, current).map((truth) => ({ ...truth, test: truth.test && inRepo(truth.test) })),
    artifacts: artifactsOf(declared, current).map((artifact) => ({
      ...artifact,
      path: inRepo(artifact.path),
    })),
    keyLinks: union(current.keyLinks, declared.keyLinks).map((link) => ({ ...link, from: inRepo(link.from) })),
    claims: claims && {
      file: inRepo(claims.file),
      created: claims.created.map(inRepo),
      modified: claims.modified.map(inRepo),
    },
  };
}

/** A truth may get its test, or a better one, later. It may not be dropped. */
function truthsOf(declared: Plan, current: Plan): Truth[] {
  const isKept = (old: Truth): boolean =>
    current.truths.some(({ text, test }) => test !== undefined && (text === old.text || test === old.test));
  const dropped = declared.truths.filter((old) => !isKept(old));
  const kept = current.truths.filter(({ text }) => !dropped.some((old) => old.text === text));
  return [...kept, ...dropped];
}

/** An artifact's `contains` can permit a placeholder, so it counts only if it was there before the work. */
function artifactsOf(declared: Plan, current: Plan): Artifact[] {
  const isDeclared = ({ path, contains }: Artifact): boolean =>
    declared.artifacts.some((old) => old.path === path && old.contains === contains);
  return union(
    current.artifacts.map((artifact) => (isDeclared(artifact) ? artifact : { ...artifact, contains: undefined })),
    declared.artifacts,
  );
}

function union<T extends { line?: number }>(now: readonly T[], before: readonly T[]): T[] {
  const keyOf = (item: T): string => JSON.stringify({ ...item, line: undefined });
  const keys = new Set(now.map(keyOf));
  return [...now, ...before.filter((item) => !keys.has(keyOf(item)))];
}
