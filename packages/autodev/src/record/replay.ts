import { isDeepStrictEqual } from 'node:util';
import { PanError } from '@pan/store';
import { decide } from '../decide/decide.ts';
import type { Decision, Next } from '../decide/decision.ts';
import { FOCUS, nextForFocus } from '../focus/next.ts';
import { nextForPhases, PHASES } from '../phases/next.ts';
import type { StopReason } from './events.ts';
import { type RecordedRun, unitsIn } from './read.ts';

export interface Replay {
  /** Every decision came out as recorded, and every line could be read. */
  ok: boolean;
  run: string;
  stop_reason: StopReason | null;
  decisions: { at: string; recorded: Decision; replayed: Decision; same: boolean }[];
  damaged: number[];
}

/** Makes each decision of a run again, from its record alone. `sources` has the `next` of sources of your own. */
export function replayRun(run: RecordedRun, sources: Record<string, Next> = {}): Replay {
  const { id, file, events, started, stopped, damaged } = run;
  const next = { [PHASES]: nextForPhases, [FOCUS]: nextForFocus, ...sources }[started.source] as
    | Next<unknown>
    | undefined;
  if (!next) {
    const message = `The run ${id} took its work from "${started.source}", which is not known here.`;
    throw new PanError('unknown_source', message, { fix: 'Replay it with the program that made it.', file });
  }
  const decisions = events.flatMap((event, index) => {
    if (event.type !== 'decided') return [];
    const replayed: Decision = JSON.parse(JSON.stringify(decide(next, event.seen, unitsIn(events.slice(0, index)))));
    return { at: event.at, recorded: event.decision, replayed, same: isSame(event.decision, replayed) };
  });
  const ok = damaged.length === 0 && decisions.every(({ same }) => same);
  return { ok, run: id, stop_reason: stopped?.stop_reason ?? null, decisions, damaged };
}

/** A message may be reworded, or cut on the record, without the decision being another. */
function isSame(recorded: Decision, replayed: Decision): boolean {
  const wordless = { message: '', why: '' };
  return isDeepStrictEqual({ ...recorded, ...wordless }, { ...replayed, ...wordless });
}
