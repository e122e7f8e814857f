import { type NoteKind, type PhaseFileName, phaseFileKind, phaseOfDirectory, slugify } from '../names.ts';
import { parsePlan } from '../plan/plan.ts';
import { attempt } from '../read.ts';
import type { RoadmapPhase } from '../roadmap/types.ts';
import type { Disk } from './disk.ts';
import { builtPlans, livePlans } from './progress.ts';

export type DiskStatus = 'complete' | 'partial' | 'planned' | 'researched' | 'discussed' | 'empty' | 'no_directory';

/** What a phase's folder holds, judged by file names. */
export interface PhaseFolder {
  directory?: string;
  /** `complete` says that every plan has a summary. Whether the phase is complete is the gate's decision. */
  diskStatus: DiskStatus;
  planFiles: { id: string; file: string; summary?: string; superseded: boolean }[];
  /** Summaries that belong to no plan. */
  orphanSummaries: string[];
  /** The phase's own report, and its latest if there are several. */
  verificationFile?: string;
  notes: Partial<Record<NoteKind, string>>;
}

export interface PhaseListing extends PhaseFolder {
  /** Normalised: `3.1`. */
  id: string;
  /** As the roadmap spells it. */
  number: string;
  name: string;
  ticked: boolean;
  /** Undefined for a folder that the roadmap does not list. */
  entry?: RoadmapPhase;
}

/** The folders under `phases/`, by phase id. Real trees have several for one id. */
export function phaseDirectories(disk: Disk, parent: string): Map<string, string[]> {
  const byId = new Map<string, string[]>();
  for (const name of disk.list(parent).folders) {
    const id = phaseOfDirectory(name);
    if (id !== undefined) byId.set(id, [...(byId.get(id) ?? []), `${parent}/${name}`]);
  }
  return byId;
}

/** The folders of shipped phases that have been moved out of `phases/`. */
export function archivedDirectories(disk: Disk, folder: string): Map<string, string[]> {
  const archives = disk.list(`${folder}/milestones`).folders.map((name) => `${folder}/milestones/${name}`);
  return new Map([`${folder}/phases/_archive`, ...archives].flatMap((archive) => [...phaseDirectories(disk, archive)]));
}

/** Of several folders with a phase's number, the one that shares most words with its name, or else the fullest. */
export function chooseDirectory(disk: Disk, candidates: readonly string[], name: string): string | undefined {
  if (candidates.length < 2) return candidates[0];
  const words = new Set(slugify(name).split('-'));
  const shared = (directory: string): number =>
    slugify(directory.slice(directory.lastIndexOf('/')))
      .split('-')
      .filter((word) => words.has(word)).length;
  const size = (directory: string): number => disk.list(directory).files.length;
  return candidates.toSorted((a, b) => shared(b) - shared(a) || size(b) - size(a))[0];
}

export function readFolder(disk: Disk, directory: string | undefined, phaseId: string): PhaseFolder {
  if (directory === undefined) return { diskStatus: 'no_directory', planFiles: [], orphanSummaries: [], notes: {} };
  const {
    plan: plans = [],
    summary: summaries = [],
    verification = [],
    ...others
  } = filesByKind(disk, directory, phaseId);
  const planFiles = plans
    // Beside numbered plans, a bare PLAN.md is an overview.
    .filter(({ name }) => plans.length === 1 || name.toLowerCase() !== 'plan.md')
    .sort((a, b) => planOrder(a.planId) - planOrder(b.planId))
    .map(({ planId: id, file }) => {
      const at = summaries.findIndex(({ planId }) => planId === id);
      const summary = at < 0 ? undefined : summaries.splice(at, 1)[0]?.file;
      return { id, file, summary, superseded: !summary && isSuperseded(disk, file) };
    });

  const notes: PhaseFolder['notes'] = {};
  for (const [kind, files] of Object.entries(others))
    notes[kind as NoteKind] = files.sort((a, b) => b.file.length - a.file.length).at(-1)?.file;
  return {
    directory,
    diskStatus: diskStatus({ planFiles, notes }),
    planFiles,
    orphanSummaries: summaries.map(({ file }) => file),
    verificationFile: latestVerification(verification.map(({ file }) => file)),
    notes,
  };
}

type FilesByKind = Partial<Record<PhaseFileName['kind'], { name: string; file: string; planId: string }[]>>;

/** The files of a phase's folder that PAN knows. GSD may keep the plans in a folder of their own. */
export function filesByKind(disk: Disk, directory: string, phaseId: string, found: FilesByKind = {}): FilesByKind {
  for (const name of disk.names(directory)) {
    const known = phaseFileKind(name, phaseId);
    if (known) {
      found[known.kind] ??= [];
      found[known.kind]?.push({ name, file: `${directory}/${name}`, planId: known.planId ?? '' });
    } else if (name === 'plans') filesByKind(disk, `${directory}/plans`, phaseId, found);
  }
  return found;
}

function isSuperseded(disk: Disk, file: string): boolean {
  const head = disk.peek(file, '\n---');
  // Where something stands above the frontmatter, the mark may be its start and not its end.
  if (head !== undefined && /^(?:\xEF\xBB\xBF)?---/.test(head) && !/superseded/i.test(head)) return false;
  return attempt(file, () => parsePlan(disk.read(file), file)).value?.superseded ?? false;
}

function latestVerification(files: string[]): string | undefined {
  const round = (file: string): number => Number(/-(\d+)\.md$/i.exec(file)?.[1] ?? 1);
  return files.sort((a, b) => round(b) - round(a) || a.length - b.length || Number(a < b) - Number(a > b))[0];
}

function diskStatus(folder: Pick<PhaseFolder, 'planFiles' | 'notes'>): DiskStatus {
  const [live, built] = [livePlans(folder).length, builtPlans(folder).length];
  if (built > 0) return built === live ? 'complete' : 'partial';
  if (live > 0) return 'planned';
  if (folder.notes.research) return 'researched';
  return folder.notes.context ? 'discussed' : 'empty';
}

/** The plan's number, which puts 100 after 99. A plan that has a word instead comes last. */
function planOrder(planId: string): number {
  const number = Number.parseInt(planId.slice(planId.indexOf('-') + 1), 10);
  return Number.isNaN(number) ? Number.MAX_SAFE_INTEGER : number;
}
