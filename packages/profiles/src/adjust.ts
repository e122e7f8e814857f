import { step, TIERS, type Tier } from './agents.ts';
import type { Task } from './task.ts';

const LARGE_CONTEXT = 700_000;
const SMALL_CONTEXT = 50_000;
const SIMPLE_SCORE = 2;
const COMPLEX_SCORE = 6;

/** One tier down for simple work and one up for complex work. A task that says nothing of its size stays. */
export function byComplexity(tier: Tier, task: Task): Tier {
  const { file_count, wave_count, requirement_count, is_architectural } = task;
  if ((file_count ?? wave_count ?? requirement_count ?? is_architectural) === undefined) return tier;
  const score =
    marksPassed(file_count, [5, 15]) +
    marksPassed(wave_count, [1, 3]) +
    marksPassed(requirement_count, [2, 5]) +
    (is_architectural ? 3 : 0);
  if (score <= SIMPLE_SCORE) return step(TIERS, tier, -1);
  return score >= COMPLEX_SCORE ? step(TIERS, tier, 1) : tier;
}

export function byCapability(tier: Tier, { context_estimate: context, needs_thinking, cache_warm }: Task): Tier {
  if (context !== undefined && context > LARGE_CONTEXT) return 'reasoning';
  if (needs_thinking) return tier === 'fast' ? 'mid' : tier;
  const isLight = cache_warm && context !== undefined && context < SMALL_CONTEXT;
  return tier === 'mid' && isLight ? 'fast' : tier;
}

/** One tier up for each try that failed. */
export function byAttempt(tier: Tier, { attempt = 1 }: Task): Tier {
  return step(TIERS, tier, Math.max(Math.floor(attempt) - 1, 0));
}

function marksPassed(count: number | undefined, marks: number[]): number {
  return marks.filter((mark) => (count ?? 0) > mark).length;
}
