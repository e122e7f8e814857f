import type { PhaseListing } from '@pan/planning';
import type { Commit, Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import { ledgerKey } from '../phase/marks.ts';
import { pinName } from '../pin-name.ts';
import { configAt, currentFile, type StoredFile } from '../policy.ts';
import { deriveBaseCommit } from './base-commit.ts';
import { type PhaseFileEvent, phaseFileEvents, touchesCode } from './history.ts';
import { type BaseWithUpstream, withUpstream } from './upstream.ts';

/** What a phase is judged against: all that was settled before its code changed. Plain data. */
export interface PhaseBasis {
  /** Null if the phase begins with the repository. */
  commit: string | null;
  config?: StoredFile;
  /** By plan id, as each stood before the phase changed code. */
  plans: Record<string, StoredFile>;
}

export interface Footing {
  basis: PhaseBasis;
  base: BaseWithUpstream;
  /** Plans that are not in the basis, as first committed, and the commit before that. */
  latePlans: Record<string, StoredFile & { before: string | undefined }>;
  /** The last commit before the phase changed code. */
  beforeCode: string | undefined;
  events: PhaseFileEvent[];
}

/** `held` is a basis that the caller has kept. Otherwise it is the pinned one, or else derived from history. */
export async function findFooting(
  project: Project,
  bench: Workbench,
  phase: PhaseListing,
  held?: PhaseBasis,
): Promise<Footing> {
  const { repo } = project;
  const [history, kept] = await Promise.all([
    repo.log({ touching: [`${project.planningPath}/phases`] }),
    held ?? readPin(project, phase),
  ]);
  const events = phaseFileEvents(project, phase, history);
  const wasRebased = !held && kept?.commit && !(await repo.isAncestor(kept.commit, 'HEAD'));
  const commit =
    kept && !wasRebased ? (kept.commit ?? undefined) : await deriveBaseCommit(project, bench, phase, events);
  const base = await withUpstream(project, bench, phase, commit, events);

  const work = await repo.log({ after: [commit, base.upstream].filter((id) => id !== undefined) });
  const { early, late } = await planVersions(project, bench, events, work);
  const basis = { config: await configAt(project, base.tree), plans: early, ...kept, commit: commit ?? null };
  const latePlans = Object.fromEntries(
    Object.entries({ ...late, ...beforeWork(early, commit) }).filter(([id]) => !(id in basis.plans)),
  );
  const firstCode = work.find((later) => touchesCode(project, later));
  return { basis, base, latePlans, beforeCode: firstCode ? firstCode.parents[0] : (work.at(-1)?.id ?? commit), events };
}

/** Whether git, a pin or the caller holds an earlier version of any plan. */
export function knowsAnyPlan({ basis, latePlans }: Footing): boolean {
  return Object.keys({ ...basis.plans, ...latePlans }).length > 0;
}

function beforeWork(plans: PhaseBasis['plans'], before: string | undefined): Footing['latePlans'] {
  return Object.fromEntries(Object.entries(plans).map(([id, plan]) => [id, { ...plan, before }]));
}

async function planVersions(
  project: Project,
  bench: Workbench,
  events: readonly PhaseFileEvent[],
  work: readonly Commit[],
): Promise<{ early: PhaseBasis['plans']; late: Footing['latePlans'] }> {
  const firstCode = work.findIndex((commit) => touchesCode(project, commit));
  const afterCode = new Set(firstCode === -1 ? [] : work.slice(firstCode).map(({ id }) => id));
  const chosen = new Map<string, PhaseFileEvent>();
  for (const event of events) {
    if (event.name.kind !== 'plan') continue;
    const id = event.name.planId;
    const isEarly = !afterCode.has(event.commit.id);
    if (event.status !== 'deleted' && (isEarly || !chosen.has(id))) chosen.set(id, event);
    else if (isEarly && chosen.get(id)?.path === event.path) chosen.delete(id);
  }
  const versions = { early: {} as PhaseBasis['plans'], late: {} as Footing['latePlans'] };
  const texts = await Promise.all(
    [...chosen.values()].map(async ({ commit, path }) => (await bench.tree(commit.id)).read(path)),
  );
  for (const [index, [id, { commit, path }]] of [...chosen].entries()) {
    const stored = { file: project.fromRepo(path), text: texts[index] ?? '' };
    if (afterCode.has(commit.id)) versions.late[id] = { ...stored, before: commit.parents[0] };
    else versions.early[id] = stored;
  }
  return versions;
}

export function currentPlans(project: Project, phase: PhaseListing): PhaseBasis['plans'] {
  return Object.fromEntries(
    phase.planFiles.map(({ id, file }) => [id, { file, text: project.planning.disk.read(file) }]),
  );
}

export function currentConfig(project: Project): StoredFile | undefined {
  return currentFile(project, project.planning.file('config'));
}

export async function readPin(project: Project, phase: PhaseListing): Promise<PhaseBasis | undefined> {
  const text = await project.repo.readPin(pinRef(project, phase));
  return text === undefined ? undefined : JSON.parse(text).basis;
}

export function writePin(project: Project, phase: PhaseListing, basis: PhaseBasis): Promise<void> {
  return project.repo.pin(pinRef(project, phase), JSON.stringify({ v: 1, basis }), basis.commit ?? undefined);
}

/** Phase names recur across milestones, and across the projects of a monorepo. */
function pinRef(project: Project, phase: PhaseListing): string {
  return pinName('phases', [project.planningPath, phase.entry?.milestone ?? '', ledgerKey(phase)]);
}
