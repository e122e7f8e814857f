import { basename } from 'node:path/posix';
import { measureProgress, type PhaseListing, type Planning, parseDocument } from '@pan/planning';
import { commitTimes, Repo } from '@pan/repo';

const MINUTES = { d: 24 * 60, h: 60, m: 1, s: 1 / 60 };

/** Minutes for what is left, at the pace of the quickest, the middle and the slowest of the completed phases. */
export type Estimate = { samples: number; low: number; likely: number; high: number } | null;

export interface Eta {
  milestone: string | null;
  completed_phases: number;
  /** A phase that is half built counts as half. */
  remaining_phases: number;
  /** Time spent building, from the `duration` of summaries. */
  working_minutes: Estimate;
  /** Time on the clock, from a phase's first plan to its last report in git. */
  elapsed_minutes: Estimate;
}

/** How long the open milestone may still take. With no record of a completed phase there is no estimate. */
export async function estimateMilestone(planning: Planning): Promise<Eta> {
  const roadmap = planning.needRoadmap();
  const open = planning.phases(roadmap);
  const { completedPhases, totalPhases, percent } = measureProgress(open);
  const remaining = (totalPhases * (100 - percent)) / 100;
  const done = roadmap.phases
    .filter(({ ticked, standing }) => ticked || standing === 'shipped')
    .map(({ id }) => planning.listing(id))
    .filter(({ planFiles, ticked, entry }) => planFiles.length > 0 && (ticked || entry?.standing === 'shipped'));
  const added = await whenAdded(planning);
  return {
    milestone: roadmap.milestone?.version ?? null,
    completed_phases: completedPhases,
    remaining_phases: Number(remaining.toFixed(1)),
    working_minutes: estimate(
      done.map((phase) => workingTime(planning, phase)),
      remaining,
    ),
    elapsed_minutes: estimate(
      done.map((phase) => elapsedTime(added, phase)),
      remaining,
    ),
  };
}

function estimate(minutes: number[], remaining: number): Estimate {
  const samples = minutes.filter((time) => time > 0).sort((a, b) => a - b);
  if (samples.length === 0) return null;
  const at = (index: number): number => (samples[index] ?? 0) * remaining;
  const middle = (samples.length - 1) / 2;
  return {
    samples: samples.length,
    low: Math.round(at(0)),
    likely: Math.round((at(Math.floor(middle)) + at(Math.ceil(middle))) / 2),
    high: Math.round(at(samples.length - 1)),
  };
}

/** Not a number unless every summary gives its duration, since a part would pass for the whole. */
function workingTime(planning: Planning, { planFiles }: PhaseListing): number {
  const durationIn = (summary: string): string | undefined =>
    planning.read(summary, (text, file) => parseDocument(text, file).fields.get('duration').text).value;
  return planFiles.reduce((sum, { summary }) => sum + (summary ? minutesIn(durationIn(summary) ?? '') : 0), 0);
}

/** Reads `4min`, `~1h 20m`, `2.5 hours` and a bare number of minutes. */
function minutesIn(duration: string): number {
  const parts = [...duration.replace(/\(.*/s, '').matchAll(/(\d+(?:\.\d+)?)\s*([dhms]|$)/gi)];
  const of = (unit: string): number => MINUTES[(unit.toLowerCase() || 'm') as keyof typeof MINUTES];
  return parts.length === 0
    ? Number.NaN
    : parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * of(unit), 0);
}

/** By a file's folder and name, which stay the same when its phase is archived. */
const keyOf = (path: string): string => `${basename(path.slice(0, path.lastIndexOf('/')))}/${basename(path)}`;

async function whenAdded({ root, folder }: Planning): Promise<Map<string, number>> {
  await Repo.open(root);
  const times = [...(await commitTimes(root, [`${folder}/phases`, `${folder}/milestones`]))];
  return new Map(times.sort(([, a], [, b]) => b.first - a.first).map(([path, { first }]) => [keyOf(path), first]));
}

function elapsedTime(added: Map<string, number>, { planFiles, verificationFile }: PhaseListing): number {
  const files = [...planFiles.flatMap(({ file, summary }) => [file, summary]), verificationFile];
  const times = files.flatMap((file) => (file && added.get(keyOf(file))) || []);
  return (Math.max(...times) - Math.min(...times)) / 60_000;
}
