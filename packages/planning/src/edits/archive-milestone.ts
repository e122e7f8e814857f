import { basename } from 'node:path/posix';
import { PanError } from '@pan/store';
import { parseRoadmap } from '../roadmap/roadmap.ts';
import { markShipped } from '../roadmap/ship.ts';
import { writePosition } from '../state/position.ts';
import { Draft } from '../text/draft.ts';
import { entryText } from '../text/entry.ts';
import type { PhaseListing } from '../tree/listing.ts';
import type { Planning } from '../tree/planning.ts';
import { measureProgress } from '../tree/progress.ts';
import { applyEdit, type Decision, type Edited, rewrite, rewriteOrCreate, today } from './change.ts';
import { readJournal } from './journal.ts';
import type { Step } from './steps.ts';

export interface ArchiveOptions {
  name?: string;
  /** Also moves the phases' folders to `milestones/<version>-phases/`. */
  archivePhases?: boolean;
  date?: string;
}

export interface ArchivedMilestone {
  version: string;
  name: string;
  date: string;
  phases: number;
  plans: number;
}

/** The phases that shipping `version` would ship. Throws if it is not a version, or not the open one. */
export function milestonePhases(planning: Planning, version: string): PhaseListing[] {
  const wanted = normaliseVersion(version);
  const roadmap = planning.needRoadmap();
  if (roadmap.milestones.some((milestone) => milestone.version === wanted && milestone.status === 'shipped')) {
    throw new PanError('milestone_shipped', `Milestone ${wanted} has already shipped.`, {
      fix: 'Name the open milestone.',
    });
  }
  const phases = planning.phases(roadmap).filter(({ entry }) => (entry?.milestone ?? wanted) === wanted);
  if (phases.length > 0) return phases;
  throw new PanError('unknown_milestone', `The roadmap has no open phases for ${wanted}.`, {
    fix: roadmap.milestone ? `The open milestone is ${roadmap.milestone.version}.` : 'Add phases with `pan phase add`.',
  });
}

/** Records a milestone as shipped and keeps copies of its roadmap and requirements. It does not judge. */
export async function archiveMilestone(
  planning: Planning,
  version: string,
  options: ArchiveOptions = {},
): Promise<Edited<ArchivedMilestone>> {
  return applyEdit(planning, () => decideArchive(planning, normaliseVersion(version), options), commandFor(version));
}

/** Whether archiving this milestone began and was cut short. `archiveMilestone` then finishes it. */
export function isHalfArchived(planning: Planning, version: string): boolean {
  return readJournal(planning)?.command === commandFor(version);
}

function commandFor(version: string): string {
  return `pan milestone complete ${normaliseVersion(version)}`;
}

function decideArchive(
  planning: Planning,
  version: string,
  { date = today(), ...options }: ArchiveOptions,
): Decision<ArchivedMilestone> {
  const due = milestonePhases(planning, version);
  const { file: roadmapFile, milestones } = planning.needRoadmap();
  const known = milestones.find((milestone) => milestone.version === version);
  const name = options.name === undefined ? (known?.name ?? '') : entryText(options.name, 'name');
  const release = { version, name, date, phaseIds: due.map(({ id }) => id) };
  const marked = markShipped(planning.disk.read(roadmapFile), roadmapFile, release);
  // An unticked phase of a forced milestone stays open, and its folder must stay with it.
  const left = parseRoadmap(marked, roadmapFile).phases.filter(({ standing }) => standing === 'open');
  const phases = due.filter(({ id }) => !left.some((phase) => phase.id === id));
  const archive = `${planning.folder}/milestones/${version}`;
  const copies = (['roadmap', 'requirements'] as const).flatMap((kind): Step[] => {
    const file = planning.file(kind);
    return file ? [{ kind: 'write', file: `${archive}-${basename(file)}`, text: planning.disk.read(file) }] : [];
  });
  const moves = phases.flatMap(({ directory }): Step[] =>
    directory && options.archivePhases
      ? [{ kind: 'move', file: directory, to: `${archive}-phases/${basename(directory)}` }]
      : [],
  );
  const taken = [...copies, ...moves]
    .map((step) => (step.kind === 'move' ? step.to : step.file))
    .find((path) => planning.disk.exists(path));
  if (taken)
    throw new PanError('archive_exists', `${taken} exists already.`, {
      fix: 'Move it away, or name another version.',
      file: taken,
    });

  const progress = measureProgress(phases);
  const entry = [
    '',
    `## ${`${version} ${name}`.trim()} (Shipped: ${date})`,
    '',
    ...phases.map((phase) => `- Phase ${phase.number}: ${phase.name}`),
  ];
  const status = { text: `${version} shipped`, keyword: 'completed' };
  return {
    steps: [
      ...copies,
      ...rewriteOrCreate(planning, 'milestones', '# Milestones\n', (text) => {
        const draft = new Draft(text);
        return draft.insertAfter(draft.end, ...entry).toString();
      }),
      ...moves,
      ...rewrite(planning, 'state', (text, file) =>
        writePosition(text, file, { status, activity: { date, text: status.text }, progress }),
      ),
      ...rewrite(planning, 'roadmap', () => marked),
    ],
    result: { version, name, date, phases: phases.length, plans: progress.totalPlans },
  };
}

export function normaliseVersion(version: string): string {
  const number = /^v?(\d+(?:\.\d+)*)$/i.exec(version.trim())?.[1];
  if (number) return `v${number}`;
  throw new PanError('usage', `"${version}" is not a version.`, { fix: 'Write it as v1.0.' });
}
