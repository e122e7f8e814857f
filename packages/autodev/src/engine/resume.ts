import { isMerged } from '@pan/repo';
import { formatUsd } from '@pan/usage';
import type { Project } from '@pan/workflow';
import { privateRuns } from '../folders.ts';
import type { RunEvent, RunStarted } from '../record/events.ts';
import { runsIn } from '../record/read.ts';
import { Recorder, type Recording } from '../record/recorder.ts';
import { chargeOf } from '../record/unit.ts';

export function startOf({ events }: Recorder): RunStarted | undefined {
  return events.find((event) => event.type === 'run-started');
}

/** The newest run that `matches`. Reading one writes nothing. */
export function lastRun(
  project: Project,
  recording: Recording,
  matches: (start: RunStarted) => boolean = () => true,
): Recorder | undefined {
  for (const id of runsIn(privateRuns(project)).reverse()) {
    const recorder = new Recorder(project, id, recording);
    const start = startOf(recorder);
    if (start && matches(start)) return recorder;
  }
  return undefined;
}

/** A run goes on, with its spend, for as long as its branch is there and it has not completed. */
export async function runToResume(
  project: Project,
  recording: Recording,
  { branch, source }: Pick<RunStarted, 'branch' | 'source'>,
): Promise<Recorder | undefined> {
  const recorder = lastRun(project, recording, (start) => start.branch === branch && start.source === source);
  return recorder && !isComplete(recorder) && (await project.repo.resolve(`refs/heads/${branch}`))
    ? recorder
    : undefined;
}

/** Names the source's latest run, if it stopped short and its branch has work that HEAD lacks. */
export async function unfinishedRuns(project: Project, recording: Recording, source: string): Promise<string[]> {
  const recorder = lastRun(project, recording, (start) => start.source === source);
  const branch = recorder && !isComplete(recorder) && startOf(recorder)?.branch;
  const tip = branch && (await project.repo.resolve(`refs/heads/${branch}`));
  if (!tip || (tip !== startOf(recorder)?.base && (await isMerged(project.repo, tip, 'HEAD')))) return [];
  return [
    `The run ${recorder.id} is unfinished on the branch ${branch}, with ${formatUsd(chargeOf(recorder.units))} spent. ` +
      `This one starts afresh. To go on with that one, \`git switch ${branch}\` first.`,
  ];
}

function isComplete({ events }: Recorder): boolean {
  const last = events.at(-1);
  return last?.type === 'run-stopped' && last.stop_reason === 'complete';
}

export function newRun(project: Project, recording: Recording): Recorder {
  const id = new Date().toISOString().replace(/[-:Z]/g, '').replace(/[T.]/g, '-');
  return new Recorder(project, id, recording);
}

/** Whoever starts the loop again after it stopped for a reason has answered that reason. A kill is no such stop. */
export function firstSinceAnswer(events: readonly RunEvent[]): number {
  const answered = events.findLastIndex((event) => event.type === 'run-stopped' && event.stop_reason !== 'aborted');
  return (
    Math.max(0, ...events.slice(0, answered + 1).map((event) => (event.type === 'unit-started' ? event.id : 0))) + 1
  );
}
