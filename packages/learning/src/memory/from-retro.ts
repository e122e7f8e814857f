import type { Planning } from '@pan/planning';
import type { Retro } from '@pan/workflow/hindsight';
import { Memory } from './store.ts';

const MOST_PATTERNS = 3;
const LOW_RATE = { percent: 60, over: 3 };

/**
 * Keeps the commonest kinds of gap for the planner, and warns the verifier if few phases pass at once. The wording holds
 * no count, so that a second run adds nothing.
 */
export async function rememberRetro(planning: Planning, retro: Retro): Promise<{ agent: string; text: string }[]> {
  const lessons = retro.patterns
    .filter(({ pattern, count }) => count > 1 && pattern !== 'other')
    .slice(0, MOST_PATTERNS)
    .map(({ pattern }) => ({
      agent: 'pan-planner',
      text: `One kind of gap keeps coming back in this project: ${pattern}. Give each plan a truth whose test would catch it.`,
    }));
  if (retro.verified >= LOW_RATE.over && (retro.first_try_percent ?? 100) < LOW_RATE.percent) {
    const text =
      'Phases of this project often come back for fixes. Check first for what `pan retro` says sent them back.';
    lessons.push({ agent: 'pan-verifier', text });
  }
  const added: typeof lessons = [];
  for (const lesson of lessons)
    if ((await new Memory(planning, lesson.agent).append(lesson)).appended) added.push(lesson);
  return added;
}
