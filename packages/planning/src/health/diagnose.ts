import { error, type Problem, unreadable, warning } from '../checks/problem.ts';
import { misspeltKeys } from '../config/spelling.ts';
import { journalFile } from '../edits/journal.ts';
import { countPlans } from '../edits/sync.ts';
import { parsePlan } from '../plan/plan.ts';
import { parseSummary } from '../plan/summary.ts';
import { parseVerification } from '../plan/verification.ts';
import { attempt } from '../read.ts';
import { saysDone } from '../roadmap/status-words.ts';
import type { Roadmap } from '../roadmap/types.ts';
import { type PhaseListing, phaseDirectories } from '../tree/listing.ts';
import type { Planning } from '../tree/planning.ts';
import { livePlans } from '../tree/progress.ts';

/** Everything in the tree that is unreadable or at odds with the rest. */
export function diagnose(planning: Planning): Problem[] {
  const { folder } = planning;
  const roadmap = attempt(folder, () => planning.needRoadmap());
  const core = [
    roadmap,
    ...(['config', 'requirements', 'state'] as const).map((kind) => attempt(folder, () => planning[kind]())),
  ];
  const broken = core.flatMap((read) => (read.error ? [unreadable(read)] : []));
  if (planning.disk.exists(journalFile(planning))) {
    broken.push(
      error('edit_interrupted', {
        message: 'An edit of several files was interrupted.',
        fix: 'Finish it.',
        file: journalFile(planning),
      }),
    );
  }
  if (broken.length > 0 || !roadmap.value) return broken;
  const phases = planning.phases(roadmap.value);
  return [
    ...directories(planning, roadmap.value),
    ...phases.flatMap((phase) => [...phaseFiles(planning, phase), ...ticks(phase, roadmap.value.file)]),
    ...notes(planning, phases),
    ...requirements(planning),
    ...misspeltKeys(planning.config().raw).map(({ key, fix }) =>
      warning('setting_misspelt', {
        message: `"${key}" is not a setting, and has no effect.`,
        fix,
        file: planning.pathFor('config'),
      }),
    ),
  ];
}

function* directories({ disk, folder }: Planning, { phases }: Roadmap): Generator<Problem> {
  const listed = new Set(phases.map(({ id }) => id));
  const first = Math.min(...phases.map(({ id }) => Number.parseInt(id, 10)));
  for (const [id, [file = '', ...others]] of phaseDirectories(disk, `${folder}/phases`)) {
    if (others.length > 0) {
      yield warning('directory_duplicate', {
        message: `Phase ${id} has several folders: ${[file, ...others].join(', ')}.`,
        fix: 'Keep one of them under this number.',
        file,
      });
    }
    // Folders below the roadmap's first number are left over from milestones that it no longer lists.
    if (!listed.has(id) && Number.parseInt(id, 10) >= first) {
      yield warning('directory_unlisted', {
        message: `The roadmap has no phase ${id}.`,
        fix: 'Add the phase to the roadmap, or move the folder away.',
        file,
      });
    }
  }
}

function* phaseFiles(
  planning: Planning,
  { planFiles, verificationFile, orphanSummaries }: PhaseListing,
): Generator<Problem> {
  const reads = [
    ...planFiles.map(({ file }) => planning.read(file, parsePlan)),
    ...planFiles.flatMap(({ summary }) => (summary ? [planning.read(summary, parseSummary)] : [])),
    ...(verificationFile ? [planning.read(verificationFile, parseVerification)] : []),
  ];
  for (const read of reads) if (read.error) yield { ...unreadable(read), severity: 'warning' };
  for (const file of orphanSummaries) {
    yield warning('summary_orphaned', {
      message: 'No plan has the id of this summary.',
      fix: 'Name it after its plan.',
      file,
    });
  }
}

function* ticks(phase: PhaseListing, file: string): Generator<Problem> {
  const unbuilt = livePlans(phase).filter(({ summary }) => !summary);
  if (phase.ticked && unbuilt.length > 0) {
    const message = `Phase ${phase.number} is ticked, but there is no summary for ${unbuilt.map(({ id }) => id).join(', ')}.`;
    yield warning('tick_unearned', {
      message,
      fix: 'Untick the phase, or mark the plan `status: superseded`.',
      file,
      line: phase.entry?.line,
    });
  }
}

function* notes(planning: Planning, phases: readonly PhaseListing[]): Generator<Problem> {
  const state = planning.state();
  const current = phases.find(({ id }) => id === state?.currentPhase);
  const fix = 'Write it from the files.';
  if (!state) yield warning('state_missing', { message: 'There is no state file.', fix, file: planning.folder });
  else if (state.currentPhase && (current?.ticked ?? true) && phases.some(({ ticked }) => !ticked)) {
    yield warning('state_stale', {
      message: `The state is at phase ${state.currentPhase}, which is not one that is still to do.`,
      fix,
      file: state.file,
    });
  }
  for (const { file } of countPlans(
    planning,
    phases.filter(({ diskStatus }) => diskStatus === 'partial' || diskStatus === 'complete'),
  )) {
    yield warning('progress_stale', { message: "The roadmap's counts of plans differ from the files.", fix, file });
  }
}

function* requirements(planning: Planning): Generator<Problem> {
  const { file = '', items = [], traceability = [] } = planning.requirements() ?? {};
  const ticked = new Map(items.map((item) => [item.id, item.ticked]));
  for (const { ids, status, line } of traceability) {
    const differs = status === undefined ? undefined : ids.find((id) => ticked.get(id) === !saysDone(status));
    if (differs) {
      yield warning('requirement_disagrees', {
        message: `The checkbox of ${differs} and its row, "${status}", disagree.`,
        fix: 'Correct whichever is wrong.',
        file,
        line,
      });
    }
  }
}
