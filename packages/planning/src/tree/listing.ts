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
  const named = namedFiles(disk, directory, phaseId);
  const summaries = new Set(named.filter(({ kind }) => kind === 'summary'));
  const plans = named.flatMap(({ kind, planId, file }) => (kind === 'plan' ? [{ id: planId, file }] : []));
  // Beside numbered plans, a bare PLAN.md is an overview.
  const planFiles = plans
    .filter(({ file }) => plans.length === 1 || !/\/plan\.md$/i.test(file))
    .sort((a, b) => planOrder(a.id) - planOrder(b.id))
    .map(({ id, file }) => {
      const summary = [...summaries].find(({ planId }) => planId === id);
      if (summary) summaries.delete(summary);
      return { id, file, summary: summary?.file, superseded: !summary && isSuperseded(disk, file) };
    });

  const notes: PhaseFolder['notes'] = {};
  for (const { kind, file } of named.toSorted((a, b) => b.file.length - a.file.length)) {
    if (kind !== 'plan' && kind !== 'summary' && kind !== 'verification') notes[kind] = file;
  }
  return {
    directory,
    diskStatus: diskStatus({ planFiles, notes }),
    planFiles,
    orphanSummaries: [...summaries].map(({ file }) => file),
    verificationFile: latestVerification(named.filter(({ kind }) => kind === 'verification').map(({ file }) => file)),
    notes,
  };
}

/** The files of a phase's folder that PAN knows. GSD may keep the plans in a folder of their own. */
export function namedFiles(disk: Disk, directory: string, phaseId: string): (PhaseFileName & { file: string })[] {
  const named: (PhaseFileName & { file: string })[] = [];
  for (const name of disk.names(directory)) {
    const known = phaseFileKind(name, phaseId);
    if (known) named.push(Object.assign(known, { file: `${directory}/${name}` }));
    else if (name === 'plans') named.push(...namedFiles(disk, `${directory}/plans`, phaseId));
  }
  return named;
}

function isSuperseded(disk: Disk, file: string): boolean {
  const head = disk.peek(file);
  const end = head.indexOf('\n---', head.indexOf('---'));
  if (end >= 0 && !/superseded/i.test(head.slice(0, end))) return false;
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
