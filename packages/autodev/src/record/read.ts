import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PanError, parseJsonl, readText } from '@pan/store';
import type { RunEvent, RunStarted } from './events.ts';
import type { Unit } from './unit.ts';

export const RUNS_FOLDER = 'autodev';
export const BLACKBOX = 'blackbox.jsonl';

export interface RecordedRun {
  id: string;
  /** The blackbox. Git ignores its folder, which is the place for whatever else is written about the run. */
  file: string;
  /** The latest start. */
  started: RunStarted & { at: string };
  /** Undefined while the run goes on, and after a kill. */
  stopped: Extract<RunEvent, { type: 'run-stopped' }> | undefined;
  units: Unit[];
  events: RunEvent[];
  /** Numbers of the lines that could not be read, such as one torn by a kill. */
  damaged: number[];
}

/** The ids of the runs that a planning folder has on record, oldest first. */
export function listRuns(planningDir: string): string[] {
  return runsIn(join(planningDir, RUNS_FOLDER));
}

export function runsIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((id) => existsSync(join(folder, id, BLACKBOX))).sort();
}

/** Reads a run's blackbox: by default, the latest. */
export async function readRun(planningDir: string, name?: string): Promise<RecordedRun> {
  const known = listRuns(planningDir);
  const id = name ?? known.at(-1);
  if (id === undefined || !known.includes(id)) {
    throw new PanError('no_such_run', name ? `There is no run ${name}.` : 'No unattended run is on record here.', {
      fix: known.length > 0 ? `The latest are: ${known.slice(-5).join(', ')}.` : 'Start one with `pan autodev run`.',
    });
  }
  const file = join(planningDir, RUNS_FOLDER, id, BLACKBOX);
  const { events, damaged } = parseEvents((await readText(file)) ?? '');
  const started = events.findLast((event) => event.type === 'run-started');
  if (!started) throw new PanError('damaged_run', `${file} has lost its start.`, { fix: 'Name another run.', file });
  const last = events.at(-1);
  const stopped = last?.type === 'run-stopped' ? last : undefined;
  return { id, file, started, stopped, units: unitsIn(events), events, damaged };
}

export function parseEvents(text: string): Pick<RecordedRun, 'events' | 'damaged'> {
  const lines = text
    .split('\n')
    .map((line, index) => ({ line, number: index + 1, record: parseJsonl(line).records[0] }));
  return {
    events: lines.map(({ record }) => record).filter(isEvent),
    damaged: lines.flatMap(({ line, number, record }) => (line.trim() === '' || isEvent(record) ? [] : number)),
  };
}

/** The objects without which an event of each type cannot be used. */
const PARTS = new Map([
  ['run-started', ['limits']],
  ['decided', ['seen', 'decision']],
  ['unit-finished', ['unit']],
]);

function isEvent(record: unknown): record is RunEvent {
  const { type, at, ...parts } = Object(record);
  return (
    typeof type === 'string' &&
    typeof at === 'string' &&
    (PARTS.get(type) ?? []).every((part) => parts[part] instanceof Object)
  );
}

/** The finished units, in the order in which they started. */
export function unitsIn(events: readonly RunEvent[]): Unit[] {
  const prices = new Map(events.flatMap((event) => (event.type === 'repriced' ? [[event.id, event.cost_usd]] : [])));
  const atLastPrice = (unit: Unit): Unit =>
    prices.has(unit.id)
      ? { ...unit, cost_usd: prices.get(unit.id), assumed_usd: undefined, unpriced: undefined }
      : unit;
  return events
    .flatMap((event) => (event.type === 'unit-finished' ? atLastPrice(event.unit) : []))
    .sort((a, b) => a.id - b.id);
}
