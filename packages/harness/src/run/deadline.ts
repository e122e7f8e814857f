import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';

/** For work that heeds the signal to end its processes. */
const GRACE_MS = 1000;

/** Rejects at the time limit or on an abort, even if `work` is a scenario's own function that heeds neither. */
export async function withDeadline<T>(
  timeoutMs: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const [late, over] = [new AbortController(), new AbortController()];
  const signal = AbortSignal.any([late.signal, ...(outer ? [outer] : [])]);
  const timer = setTimeout(() => late.abort(new Error(`The trial did not end in ${timeoutMs / 1000} s.`)), timeoutMs);
  const giveUp = async (): Promise<never> => {
    if (!signal.aborted) await once(signal, 'abort', { signal: over.signal });
    await delay(GRACE_MS, undefined, { signal: over.signal });
    throw signal.reason;
  };
  try {
    return await Promise.race([giveUp(), work(signal)]);
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}
