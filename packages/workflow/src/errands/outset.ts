import { type Base, defaultGates, type Gate, type JudgeOptions, judge, type PlanIntent, type Report } from '@pan/gates';
import { slugify } from '@pan/planning';
import { Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import { configAt, configOf, policyOf } from '../policy.ts';
import { SENSITIVE } from '../project/commit.ts';

const MOST_BYTES = 5_000_000;

/** How the project stood when an errand began: a quick task or a debug session, which belong to no phase. */
export interface Outset {
  commit: string | null;
  /** What the user had not committed, and is not the errand's work. Null stands for a deleted file. */
  uncommitted: Record<string, string | null>;
  /** Uncommitted files that are not kept here: binary, large or secret. */
  unheld: string[];
  /** What the errand was for. */
  purpose: string;
  /** Its plan, as last checked before the code changed. */
  plan?: string;
}

export type ErrandOptions = Pick<JudgeOptions, 'accept' | 'signal' | 'onEvent'>;

/** `errand` is its file or folder. Pins under `refs/pan/`. */
export async function pinOutset(project: Project, errand: string, purpose: string): Promise<void> {
  const commit = await project.repo.resolve('HEAD');
  const held = await Workbench.use(project.repo, (bench) => uncommittedTexts(project, bench, commit));
  await writeOutset(project, errand, { commit: commit ?? null, ...held, purpose });
}

async function uncommittedTexts(
  project: Project,
  bench: Workbench,
  commit?: string,
): Promise<Pick<Outset, 'uncommitted' | 'unheld'>> {
  const now = await bench.snapshot();
  const changes = await bench.diff(await bench.tree(commit), now);
  const paths = changes.flatMap(({ path, oldPath }) => [...new Set([oldPath, path])]).filter(project.isCode);
  const texts: Outset['uncommitted'] = {};
  let room = MOST_BYTES;
  // A file that is left out counts as the errand's work, which can only make the gate stricter.
  for (const path of paths.filter((name) => !SENSITIVE.test(name))) {
    const size = now.entries.get(path)?.size ?? 0;
    if (size > room) continue;
    const text = (await now.read(path)) ?? null;
    if (text !== null && /[\0\uFFFD]/.test(text)) continue;
    texts[path] = text;
    room -= size;
  }
  return { uncommitted: texts, unheld: paths.filter((path) => !Object.hasOwn(texts, path)) };
}

export async function readOutset(project: Project, errand: string): Promise<Outset | undefined> {
  const text = await project.repo.readPin(refOf(project, errand));
  return text === undefined ? undefined : JSON.parse(text);
}

export function writeOutset(project: Project, errand: string, outset: Outset): Promise<void> {
  return project.repo.pin(refOf(project, errand), JSON.stringify(outset), outset.commit ?? undefined);
}

export async function baseOf(bench: Workbench, { commit, uncommitted }: Outset): Promise<Base> {
  const edits = new Map(Object.entries(uncommitted).map(([path, text]) => [path, text ?? undefined]));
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
      include: project.isWork,
      policy: policyOf(project, configOf(await configAt(project, base.tree))),
      newPolicy: policyOf(project, project.planning.config()),
    });
  });
}

function refOf(project: Project, errand: string): string {
  return `refs/pan/errands/${project.inRepo(errand).split('/').map(slugify).filter(Boolean).join('--')}`;
}
