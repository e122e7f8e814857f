import type { Expectation } from './expectation.ts';
import { hasLiterals, keepsLiterals } from './literals.ts';
import { Lookup } from './lookup.ts';
import { compare, covers } from './loosening.ts';

export type Fate = { kind: 'kept' } | { kind: 'dropped' | 'loosened' | 'changed' | 'input'; successor?: Expectation };

type Heirs = Record<'gained' | 'sameSubject' | 'sameCheck', readonly Expectation[]>;

const KEPT: Fate = { kind: 'kept' };

/** What became of each check, judging by the checks that its test has gained. */
export function fatesAmong(
  gained: readonly Expectation[],
  spell: (code: string) => string,
): (old: Expectation) => Fate {
  const bySubject = new Lookup(gained, ({ about }) => [spell(about)]);
  const byResult = new Lookup(gained, ({ wants }) => [spell(wants)]);
  return (old) => {
    const sameSubject = old.about
      ? bySubject.candidates([spell(old.about)])
      : gained.filter(({ matcher }) => matcher === old.matcher);
    const sameCheck = byResult.candidates([spell(old.wants)]).filter((other) => isSameMatcher(old, other));
    return fateOf(old, { gained, sameSubject, sameCheck });
  };
}

/** The closest likeness decides. */
function fateOf(old: Expectation, { gained, sameSubject, sameCheck }: Heirs): Fate {
  if (sameSubject.some((other) => compare(old, other) === 'kept')) return KEPT;
  if (sameCheck.some((other) => isRespelling(old, other))) return KEPT;
  if (old.relation === 'throws' && !old.negated && isCaughtAndChecked(old, gained)) return KEPT;
  const isHelperCall = ({ relation, about, wants }: Expectation): boolean =>
    relation === 'other' && hasLiterals(`${old.about} ${old.wants}`, `${about} ${wants}`);
  if ((old.relation === 'other' || sameSubject.length === 0) && gained.some(isHelperCall)) return KEPT;

  const isNamesake = ({ written }: Expectation): boolean => written === old.written;
  const successor = sameCheck.find(isNamesake) ?? sameSubject[0] ?? sameCheck[0] ?? gained.find(isNamesake);
  if (successor) {
    const verdict = sameCheck.includes(successor) ? 'kept' : compare(old, successor);
    const masks = verdict === 'kept' && isMasked(old, successor);
    return { kind: masks ? 'loosened' : verdict === 'kept' ? 'input' : verdict, successor };
  }
  if (gained.some((other) => takesIn(other, old))) return KEPT;
  const offset = ({ node, test }: Expectation): number => node.line - test.node.line;
  const standIn = gained.find((other) => offset(other) === offset(old));
  if (!standIn) return { kind: 'dropped' };
  return { kind: old.about && standIn.about.includes(old.about) ? 'loosened' : 'changed', successor: standIn };
}

/** The error is now caught, by hand or under a name, and all that was expected of it is checked afterwards. */
function isCaughtAndChecked(old: Expectation, gained: readonly Expectation[]): boolean {
  const clauses = (gained[0]?.test.node.search(/\btry\b/) ?? [])
    .filter((node) => node.kind === 'try' && node.field('body')?.code.includes(old.written.replace(/^.*?(=>|->) /, '')))
    .flatMap(({ parts }) => parts.filter(({ kind }) => kind === 'catch'));
  const catchers = gained.filter(
    ({ relation, negated, about }) => relation === 'throws' && !negated && about === old.about,
  );
  const others = gained.filter(({ relation, negated }) => relation !== 'throws' && !negated);
  const checked = [...clauses.map(({ code }) => code), ...[...catchers, ...others].map(({ wants }) => wants)].join(' ');
  return (
    clauses.length + catchers.length > 0 && others.length > 0 && covers(checked, old.wants.replace(' . class', ''))
  );
}

function isSameMatcher(old: Expectation, now: Expectation): boolean {
  const { relation, negated, tolerance, matcher } = old;
  return (
    now.relation === relation &&
    now.negated === negated &&
    now.tolerance === tolerance &&
    (relation !== 'bound' || now.matcher === matcher)
  );
}

/** The same inputs in another form, or with a further argument. */
function isRespelling(old: Expectation, now: Expectation): boolean {
  return keepsLiterals(old.about, now.about) && !isMasked(old, now);
}

/** `total(2) && 5` is 5 for nearly any total. */
function isMasked(old: Expectation, now: Expectation): boolean {
  const isChoice = ({ subject }: Expectation): boolean => /^(binary|ternary)$/.test(subject?.bare.kind ?? '');
  return isChoice(now) && !isChoice(old) && now.about.includes(old.about) && now.about.includes(now.wants);
}

/** A check on the whole takes in one on its part, and an expected error takes in the `fail()` of a `try`. */
function takesIn(now: Expectation, old: Expectation): boolean {
  if (old.relation === 'fail') return now.relation === 'throws';
  const isWhole = now.relation === 'equal' && !now.negated && now.about !== '' && old.about.includes(now.about);
  return isWhole && (old.relation !== 'equal' || old.about.startsWith('len (') || hasLiterals(old.wants, now.wants));
}
