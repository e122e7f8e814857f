import { posix } from 'node:path';

/** A plan that is still to be built. */
export interface Pending {
  id: string;
  wave: number;
  files: string[];
  /** It needs the project's own working tree, as one does that installs packages. */
  alone?: true;
  hasCheckpoint?: true;
}

/** The next plans to build side by side: of one wave, and with no file between them. `plans` are in wave order. */
export function nextBatch(plans: readonly Pending[], width: number): Pending[] {
  const batch: Pending[] = [];
  const passed: Pending[] = [];
  for (const plan of plans) {
    if (plan.wave !== plans[0]?.wave || batch.length === width) break;
    // A plan does not overtake an earlier one that it shares a file with.
    const isFree = passed.every((other) => !mayOverlap(plan, other));
    if (isFree && (batch.length === 0 || ![plan, ...batch].some(({ alone }) => alone))) batch.push(plan);
    passed.push(plan);
  }
  return batch;
}

/** The ids of all the batches to come, if nothing goes wrong. */
export function batchesOf(plans: readonly Pending[], width: number): string[][] {
  const batch = nextBatch(plans, width);
  const rest = plans.filter((plan) => !batch.includes(plan));
  return batch.length === 0 ? [] : [batch.map(({ id }) => id), ...batchesOf(rest, width)];
}

/** Errs towards yes. A plan that lists no file may touch any, and names may differ in case alone. */
function mayOverlap(a: Pending, b: Pending): boolean {
  const [ours, theirs] = [a.files.map(reachOf), b.files.map(reachOf)];
  if (ours.length === 0 || theirs.length === 0) return true;
  return ours.some((one) => theirs.some((other) => one.startsWith(other) || other.startsWith(one)));
}

/** What all the paths that a pattern covers begin with. */
function reachOf(pattern: string): string {
  const path = posix.normalize(pattern.replaceAll('\\', '/')).toLowerCase();
  const wild = path.search(/[*?{]/);
  return wild === -1 ? path.replace(/\/?$/, '/').replace(/^\.\/$/, '') : path.slice(0, wild);
}
