import type { TreeMark } from '@pan/findings';
import { type Base, defaultGates, type Gate, type JudgeOptions, judge, type PlanIntent, type Report } from '@pan/gates';
import { type Tree, Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import { markTree } from '../phase/marks.ts';
import { pinName } from '../pin-name.ts';
import { configAt, configOf, policyOf } from '../policy.ts';
import { SENSITIVE } from '../project/commit.ts';
import { workIn } from '../work.ts';

const MOST_BYTES = 5_000_000;

/** How the project stood when an errand began: a quick task or a debug session, which belong to no phase. */
export interface Outset {
  mark: TreeMark;
  /** What the user had not committed, and is not the errand's work. Null stands for a deleted file. */
  texts: Record<string, string | null>;
  /** What the errand was for. */
  purpose: string;
  /** Its plan, as last checked before the code changed. */
  plan?: string;
  /** What its gate let it do, once that has passed. */
  permitted?: Pick<PlanIntent, 'file' | 'type' | 'files' | 'changesBehaviour'>;
}

export type ErrandOptions = Pick<JudgeOptions, 'accept' | 'signal' | 'onEvent'>;

/** `errand` is its file or folder. Pins under `refs/pan/`. */
export function pinOutset(project: Project, errand: string, purpose: string): Promise<void> {
  return Workbench.use(project.repo, async (bench) => {
    const mark = await markTree(project, bench);
    const isWork = await workIn(project, bench, await bench.tree(mark.commit ?? undefined));
    const paths = Object.keys(mark.uncommitted).filter((path) => isWork(path) && !SENSITIVE.test(path));
    await writeOutset(project, errand, { mark, texts: await textsOf(await bench.snapshot(), paths), purpose });
  });
}

/** A file that is left out, as too large or not text, counts as the errand's work. That can only make a gate stricter. */
async function textsOf(tree: Tree, paths: readonly string[]): Promise<Outset['texts']> {
  let room = MOST_BYTES;
  const fitting = paths.filter((path) => {
    const { size = 0, mode = '100644' } = tree.entries.get(path) ?? {};
    const fits = mode.startsWith('100') && size <= room;
    if (fits) room -= size;
    return fits;
  });
  const texts = await Promise.all(fitting.map(async (path) => [path, (await tree.read(path)) ?? null] as const));
  return Object.fromEntries(texts.filter(([, text]) => !/[\0\uFFFD]/.test(text ?? '')));
}

export async function readOutset(project: Project, errand: string): Promise<Outset | undefined> {
  const text = await project.repo.readPin(refOf(project, errand));
  return text === undefined ? undefined : JSON.parse(text);
}

export function writeOutset(project: Project, errand: string, outset: Outset): Promise<void> {
  return project.repo.pin(refOf(project, errand), JSON.stringify(outset), outset.mark.commit ?? undefined);
}

export async function baseOf(bench: Workbench, { mark: { commit }, texts }: Outset): Promise<Base> {
  const edits = new Map(Object.entries(texts).map(([path, text]) => [path, text ?? undefined]));
  return { commit: commit ?? undefined, tree: await bench.edit(await bench.tree(commit ?? undefined), edits) };
}

/** The gates of `pan check`, held to what the errand promised, by the policy that stood at its outset. */
export function judgeErrand(
  project: Project,
  outset: Outset,
  {
    plan,
    isVouched,
    paperwork,
    without,
  }: { plan?: PlanIntent; isVouched?: boolean; paperwork: Gate[]; without?: string[] },
  options: ErrandOptions & Pick<JudgeOptions, 'only'>,
): Promise<Report> {
  return Workbench.use(project.repo, async (bench) => {
    const base = await baseOf(bench, outset);
    return judge(bench, base, {
      ...options,
      gates: [...paperwork, ...defaultGates().filter(({ name }) => !without?.includes(name))],
      intent: { plans: plan ? [plan] : [], untestedApproved: isVouched },
      include: await workIn(project, bench, base.tree),
      policy: policyOf(project, configOf(await configAt(project, base.tree))),
      newPolicy: policyOf(project, project.planning.config()),
    });
  });
}

function refOf(project: Project, errand: string): string {
  return pinName('errands', project.inRepo(errand).split('/'));
}
