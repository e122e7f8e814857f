import { createHash } from 'node:crypto';
import { PanError } from '@pan/store';
import { type Reply, refusal } from './reply.ts';
import type { Cue } from './threads.ts';

const KINDS = ['rate-limit', 'cut-stream', 'compaction', 'usage-window'] as const;

/**
 * `rate-limit` is a 429 with `retry-after`. `cut-stream` breaks the connection halfway through the answer.
 * `compaction` reports a full context. `usage-window` refuses every request until a stated time.
 */
export type Fault = (typeof KINDS)[number];

/** The chance of each fault, for each request. */
export interface FaultPlan extends Partial<Record<Fault, number>> {
  /** The same seed gives each turn of each scene the same faults. The default is 1. */
  seed?: number;
  /** For `retry-after`, and until a usage window opens again. The default is 1. */
  seconds?: number;
  /** A turn gets its answer after at most this many drawn faults in a row. The default is 2. */
  inARow?: number;
}

/** Asked once for each request. `planted` are the faults that the step itself names, which come first. */
export type FaultSchedule = (cue: Cue, planted?: readonly Fault[]) => Fault | undefined;

/** Each cue has draws of its own, so the order in which agents happen to ask does not matter. */
export function scheduleOf(plan: FaultPlan): FaultSchedule {
  const { seed = 1, seconds: _, inARow = 2, ...chances } = plan;
  checkChances(chances);
  const tallies = new Map<string, { requests: number; streak: number }>();
  return ({ scene, turn }, planted = []) => {
    const key = `${scene} ${turn}`;
    const { requests, streak } = tallies.get(key) ?? { requests: 0, streak: 0 };
    let draw = createHash('sha256').update(`${seed} ${key} ${requests}`).digest().readUInt32BE() / 2 ** 32;
    const drawn = KINDS.find((kind) => {
      draw -= chances[kind] ?? 0;
      return draw < 0;
    });
    const fault = planted[requests] ?? (streak < inARow ? drawn : undefined);
    tallies.set(key, { requests: requests + 1, streak: fault && fault !== 'compaction' ? streak + 1 : 0 });
    return fault;
  };
}

function checkChances(chances: Record<string, number | undefined>): void {
  const given = Object.entries(chances);
  const isSound = given.every(([kind, chance = 0]) => KINDS.includes(kind as Fault) && chance >= 0);
  if (isSound && given.reduce((sum, [, chance = 0]) => sum + chance, 0) <= 1 + Number.EPSILON) return;
  throw new PanError('invalid_faults', `${JSON.stringify(chances)} is not a plan of faults.`, {
    fix: `Give chances that add up to at most 1, for any of: ${KINDS.join(', ')}.`,
  });
}

export function rateLimited(seconds: number): Reply {
  const details = { type: 'rate_limit_error', status: 'RESOURCE_EXHAUSTED' };
  const message = `A scripted rate limit. Please retry in ${seconds}s.`;
  return { ...refusal(429, message, details), headers: { 'retry-after': String(seconds) } };
}

/** Anthropic tells of the window in headers, and OpenAI in the body. `opensAt` is in seconds since 1970. */
export function windowClosed(opensAt: number): Reply {
  const details = { type: 'usage_limit_reached', status: 'RESOURCE_EXHAUSTED', resets_at: opensAt };
  const headers = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    'anthropic-ratelimit-unified-reset': String(opensAt),
    'retry-after': String(Math.ceil(opensAt - Date.now() / 1000)),
    'x-should-retry': 'false',
  };
  return { ...refusal(429, 'A scripted usage limit has been reached.', details), headers };
}

export function cutShort(reply: Reply): Reply {
  return { ...reply, body: reply.body.slice(0, reply.body.length / 2), cut: true };
}
