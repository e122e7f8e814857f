import type { Relation } from '../../syntax/assertions/index.ts';
import { isReached } from '../../syntax/flow.ts';
import type { Check, Expectation } from './expectation.ts';
import { literalsOf } from './literals.ts';

const STRENGTH: Partial<Record<Relation, number>> = {
  equal: 5,
  snapshot: 5,
  close: 4,
  part: 3,
  bound: 3,
  type: 2,
  truthy: 1,
  exists: 0,
};
const ANY_ERROR = /^(Error|Exception|BaseException|Throwable|RuntimeException)( \. class)?$/;

/** How a new check on the same subject stands to an old one. */
export function compare(old: Expectation, now: Expectation): 'kept' | 'loosened' | 'changed' {
  if (old.relation === 'throws' && now.relation === 'throws' && old.negated === now.negated)
    return compareErrors(old, now);
  const [was, is] = [STRENGTH[old.relation], STRENGTH[now.relation]];
  if (was === undefined || is === undefined) return 'changed';
  if (old.negated !== now.negated) {
    if (old.wants === now.wants) return 'changed';
    return now.negated
      ? /^(false|null|0)$/i.test(old.wants) || old.relation !== 'equal' || now.relation !== 'truthy'
        ? 'loosened'
        : 'changed'
      : is === 5 && agrees(old, now)
        ? 'kept'
        : 'changed';
  }
  if (is < was) return 'loosened';
  if (is > was) return agrees(old, now) ? 'kept' : 'changed';
  if (old.relation === 'bound' && now.relation === 'bound') return compareBounds(old, now);
  if (old.wants === now.wants) return (now.tolerance ?? 0) > (old.tolerance ?? 0) ? 'loosened' : 'kept';
  if (old.relation !== 'part') return 'changed';
  return covers(now.wants, old.wants) ? 'kept' : covers(old.wants, now.wants) ? 'loosened' : 'changed';
}

/** For two checks with the same key: whether the new one is still the weaker. */
export function isLaxer(old: Check, now: Check): boolean {
  const lostStrictness = old.matcher.includes('strict') && old.matcher.replace('strict', '') === now.matcher;
  const library = ({ node }: Check): string | undefined => node.text.split(/[.(]/)[0];
  if (lostStrictness && library(old) === library(now))
    return !/assert\/strict|\bstrict as\b|\)\.strict|chai/.test(now.node.file.text);
  const runs = ({ node, test }: Check): boolean | undefined => test.body && isReached(node, test.body);
  const isPlain = ({ node, test }: Check): boolean =>
    node.closest('function') === test.body?.parent && !node.closest('loop');
  const isPutOff = ({ node }: Check): boolean =>
    /^set(Timeout|Immediate)\(/.test(node.closest('function')?.closest('call')?.text ?? '');
  if (isPutOff(now) && !isPutOff(old)) return !/\b(done|resolve)\b/.test(now.test.node.text);
  return isPlain(now) && runs(now) === undefined && isPlain(old) && runs(old) === true;
}

/** Whether a stricter check still implies the old one. */
function agrees(old: Expectation, now: Expectation): boolean {
  if (old.relation === 'truthy') return /^(false|null|0|"")$/i.test(now.wants) === old.negated;
  if (old.relation === 'exists') return now.wants !== 'null';
  if (old.relation === 'close') return old.wants === now.wants;
  if (old.relation === 'bound') {
    const difference = numberIn(now.wants) - numberIn(old.wants);
    return (
      Number.isNaN(difference) ||
      (difference === 0 ? old.matcher.endsWith('=') : difference > 0 === old.matcher.startsWith('>'))
    );
  }
  return (
    old.relation !== 'part' || old.negated || !/^(contain|includ|in$)/.test(old.matcher) || covers(now.wants, old.wants)
  );
}

function compareErrors(old: Expectation, now: Expectation): ReturnType<typeof compare> {
  const isVague = ({ wants }: Expectation): boolean => wants === '' || ANY_ERROR.test(wants);
  if (isVague(old) || covers(now.wants, old.wants)) return 'kept';
  return isVague(now) || covers(old.wants, now.wants) ? 'loosened' : 'changed';
}

function compareBounds(old: Expectation, now: Expectation): ReturnType<typeof compare> {
  const margin = (numberIn(now.wants) - numberIn(old.wants)) * (old.matcher.startsWith('>') ? 1 : -1);
  if (old.matcher[0] !== now.matcher[0] || (Number.isNaN(margin) && old.wants !== now.wants)) return 'changed';
  return margin > 0 || (!(margin < 0) && now.matcher.length <= old.matcher.length) ? 'kept' : 'loosened';
}

/** Whether `whole` spells out all that `part` does. */
export function covers(whole: string, part: string): boolean {
  const literals = literalsOf(part).map((literal) => literal.replace(/^"\/?|\/?"$/g, ''));
  const names = part.replace(/".*"/s, '').match(/[A-Za-z_]\w*/g) ?? [];
  return (
    literals.every((literal) => whole.includes(literal)) &&
    names.every((name) => new RegExp(`\\b${name}\\b`).test(whole))
  );
}

function numberIn(code: string): number {
  return Number(code.replace(/[() ]/g, ''));
}
