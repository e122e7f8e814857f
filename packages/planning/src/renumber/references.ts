import { canonical, PHASE_ID, padPhaseId } from '../phase-id.ts';
import { type Renumbering, renumber } from './renumbering.ts';

const ID = new RegExp(PHASE_ID, 'g');
const ENDS = String.raw`(?![\w%]|\.\d| \(removed\))`;
const JOINER = '(?: ?(?:[,+&/–→-]|->) ?|,? (?:and|or|to|through) )';
const PHRASE = new RegExp(
  String.raw`\bphases[ \u00A0](?:${PHASE_ID}${JOINER})*${PHASE_ID}${ENDS}|\bphase[ \u00A0]${PHASE_ID}${ENDS}(?!-\d)`,
  'gi',
);
const LIST = new RegExp(String.raw`^(?:phases?\s)?(?:${PHASE_ID}${JOINER})*${PHASE_ID}$`, 'i');
const NAME = new RegExp(String.raw`(?<![\w.-])(?:[A-Z][A-Z0-9]*-)?(${PHASE_ID})-([\p{L}\p{N}-]+)`, 'gu');

/** Moves the numbers in "Phase 4", "Phases 2 + 3" and "Phases 1-6". */
export function renumberPhrases(text: string, renumbering: Renumbering): string {
  return text.replace(PHRASE, (phrase) => renumberList(phrase, renumbering));
}

/** The same for a place that holds nothing but phases, where the word may be left out: "2, 3". */
export function renumberValue(value: string, renumbering: Renumbering): string {
  return LIST.test(value) ? renumberList(value, renumbering) : renumberPhrases(value, renumbering);
}

function renumberList(list: string, renumbering: Renumbering): string {
  return list.replace(ID, (number, at: number) => {
    if (canonical(number) !== renumbering.removed) return renumber(number, renumbering);
    const isRange = /^\s?[–-]\s?\d/.test(list.slice(at + number.length));
    if (/\d\s?[–-]\s?$/.test(list.slice(0, at))) return /^\d+$/.test(number) ? String(Number(number) - 1) : number;
    // Left bare, the number would come to mean the phase that takes its place.
    return isRange ? number : `${number} (removed)`;
  });
}

/**
 * Moves the number in plan ids and in names of files and folders. `known` holds those that exist, such as `03-01` and
 * `03-firing`, in lower case, so that `10-15 minutes` and `05-09` stay as they are.
 */
export function renumberNames(text: string, known: ReadonlySet<string>, renumbering: Renumbering): string {
  return text.replace(NAME, (name, number: string, rest: string) => {
    const key = `${padPhaseId(number)}-${rest}`.toLowerCase();
    const planId = /^[^-]+-\d\d+[a-z]?(?=$|-(?:plan|summary)$)/.exec(key)?.[0];
    const hasCode = !name.startsWith(number);
    if (!known.has(key) && (hasCode || !known.has(planId ?? ''))) return name;
    if (canonical(number) === renumbering.removed) return `removed-${name}`;
    return name.replace(
      `${number}-${rest}`,
      () => `${renumber(number, renumbering, !/^[1-9](?!\d)/.test(number))}-${rest}`,
    );
  });
}
