import { findingNamed, findingsIn, readLedger } from '@pan/findings';
import type { Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { readTrace } from '../insight/from-hooks.ts';
import { runsIn } from '../insight/from-runs.ts';
import { placeOf } from '../insight/place.ts';
import { Memory } from './store.ts';

export interface Correction {
  lesson: string;
  cites: readonly string[];
  /** The id of a finding that is fixed. Give this or the next. */
  finding?: string | undefined;
  /** The id of a run of the loop, or of a host's session. */
  trace?: string | undefined;
}

/** Keeps a lesson only if a record shows the failure that taught it, and that it was put right. */
export async function recordLesson(
  planning: Planning,
  agent: string,
  { lesson, cites, finding, trace }: Correction,
): ReturnType<Memory['append']> {
  const memory = new Memory(planning, agent);
  if ((finding === undefined) === (trace === undefined))
    throw new PanError('usage', 'A lesson has one failure behind it.', { fix: 'Give either --finding or --trace.' });
  if (memory.entryFor({ text: lesson, cites }).cites.length === 0)
    throw new PanError('usage', 'The lesson cites nothing.', { fix: 'Give --cites a path or path#symbol.' });
  const evidence = finding === undefined ? await inTrace(planning, trace ?? '') : await inLedger(planning, finding);
  return memory.append({ text: lesson, cites, evidence });
}

async function inLedger({ dir }: Planning, typed: string): Promise<string> {
  const { id, status } = findingNamed(findingsIn(await readLedger(dir)), typed);
  if (status === 'fixed') return `finding ${id}`;
  throw uncorrected(`The finding ${id} is ${status}, not fixed.`);
}

async function inTrace(planning: Planning, id: string): Promise<string> {
  const place = placeOf(planning);
  const units = (await runsIn(place)).find((run) => run.id === id)?.units;
  const events = (await readTrace(place)).filter(({ session }) => session === id);
  if (!units && events.length === 0) {
    throw new PanError('no_such_trace', `No run or session ${id} is on record.`, {
      fix: '`pan learn` names the records behind each pattern.',
    });
  }
  const isMended = units?.some(
    (failed) =>
      !failed.ok &&
      failed.failure !== 'interrupted' &&
      units.some(({ id, ok, phase, step }) => ok && id > failed.id && phase === failed.phase && step === failed.step),
  );
  // A hook's refusal is its own correction: the agent had to go another way.
  if (isMended || events.some(({ type }) => type === 'denied' || type === 'blocked')) return `trace ${id}`;
  throw uncorrected(`${id} shows no failure that was put right.`);
}

function uncorrected(message: string): PanError {
  return new PanError('not_corrected', message, {
    fix: 'Record the lesson once the failure is mended, or use `pan memory append` for one without evidence.',
  });
}
