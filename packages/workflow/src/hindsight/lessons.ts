import type { Planning } from '@pan/planning';
import { markdownUnder } from '../markdown-files.ts';
import { type Passage, passagesOf } from './passages.ts';

const TEACHES =
  /^[^\w\n]*(?:deviations|concerns|(?:key |implementation )?decisions|lessons|resolution|root cause|entries)\b/im;
const EMPTY = /^\W*(?:none|n\/a|$)/i;

/** Every passage in which the project wrote down a decision, a surprise or the cause of a bug. */
export function lessonsIn(planning: Planning): Passage[] {
  return markdownUnder(planning, planning.folder)
    .filter((file) => !/(?:playbook|plan)\.md$/i.test(file))
    .flatMap((file) => passagesOf(planning, file, TEACHES))
    .filter(({ heading, text }) => TEACHES.test(heading) && !EMPTY.test(text.replace(/^#.*/, '')));
}
