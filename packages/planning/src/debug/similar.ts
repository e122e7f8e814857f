import type { Planning } from '../tree/planning.ts';
import { type DebugSession, listDebugSessions } from './session.ts';

const MOST_TERMS = 40;
const MOST_MATCHES = 3;
/** Below this, two failures share little more than a common word. */
const LEAST_SCORE = 0.2;

const FILLER = new Set(
  (
    'the and for with when that this but not are was were has have had does did from into should after before then than ' +
    'its any all out get gets got instead expected actual error errors reported steps none'
  ).split(' '),
);

export interface SimilarFix extends Pick<DebugSession, 'slug' | 'file' | 'trigger' | 'root_cause' | 'fix'> {
  /** From 0 to 1. */
  score: number;
  shared: string[];
}

/** The words of a failure, without what differs from run to run: numbers, addresses and folders. */
export function signatureOf(failure: string): string[] {
  const words = failure
    .toLowerCase()
    .split(/\s+/)
    .flatMap((word) => word.slice(word.lastIndexOf('/') + 1).match(/[\p{L}\p{N}_]+/gu) ?? [])
    .filter((word) => word.length > 2 && !/\d.*\d|^\d/.test(word) && !FILLER.has(word))
    .map((word) => word.replace(/(?<=\p{L}{2}[^s])s$/u, ''));
  return [...new Set(words)].slice(0, MOST_TERMS);
}

export function failureOf({ trigger, symptoms }: DebugSession): string {
  return `${trigger}\n${symptoms}`;
}

/** Past fixes whose failures read like this one, best first. Each is a hypothesis to reproduce, not an answer. */
export function similarFixes(planning: Planning, failure: string): SimilarFix[] {
  const past = listDebugSessions(planning, 'resolved').map((session) => ({
    session,
    terms: session.signature.length > 0 ? session.signature : signatureOf(failureOf(session)),
  }));
  const uses = new Map<string, number>();
  for (const term of past.flatMap(({ terms }) => terms)) uses.set(term, (uses.get(term) ?? 0) + 1);
  // A term that many failures share says little about any of them.
  const weigh = (terms: string[]): number =>
    terms.reduce((sum, term) => sum + Math.log(1 + past.length / (uses.get(term) ?? 1)), 0);
  const wanted = signatureOf(failure);
  return past
    .map(({ session: { slug, file, trigger, root_cause, fix }, terms }) => {
      const shared = terms.filter((term) => wanted.includes(term));
      // One word in common is chance, unless it is all that there is to go by.
      const isChance = shared.length < Math.min(2, terms.length, wanted.length);
      const score = isChance ? 0 : weigh(shared) / Math.sqrt(weigh(terms) * weigh(wanted)) || 0;
      return { slug, file, trigger, root_cause, fix, score: Math.round(score * 100) / 100, shared };
    })
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_MATCHES);
}
