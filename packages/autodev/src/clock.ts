import { setTimeout as sleep } from 'node:timers/promises';

export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Rejects when the signal is aborted. */
  sleepUntil(time: number, signal: AbortSignal): Promise<void>;
}

// Timers stand still while a laptop sleeps, so a long wait looks at the time now and then.
const LONGEST_NAP_MS = 30_000;

export const systemClock: Clock = {
  now: Date.now,
  async sleepUntil(time, signal) {
    while (Date.now() < time) await sleep(Math.min(time - Date.now(), LONGEST_NAP_MS), undefined, { signal });
  },
};

export function timeOn(clock: Clock): string {
  return new Date(clock.now()).toISOString();
}
