import type { Assertion, Relation } from './types.ts';

type Meaning = Pick<Assertion, 'relation' | 'matcher' | 'negated' | 'implied'>;

const RELATIONS: [Relation, RegExp][] = [
  ['equal', /^(|(deep|strict|deepstrict|array|list|dict|set|tuple|multiline|sequence|iterable)?equals?(to|values)?)$/],
  ['equal', /^(eq|eql|same(as)?|exactly|containsexactly)$/],
  ['close', /^(closeto|almostequals?|approximately|indelta|inepsilon|allclose)$/],
  ['truthy', /^(true|truthy|ok)$/],
  ['exists', /^(defined|exists?|present)$/],
  ['throws', /^(throws?|rejects?|raises|panics)(error|exactly|regexp?|async|with\w*)?$|^error$|^thrownby$/],
  ['snapshot', /snapshot/],
  ['type', /^(instanceof|typeof|instance|type|an?)$/],
  [
    'part',
    /^(contain|include|match|startswith|endswith|regex|subset|property|length|len$|size$|in$|like$|partial|keys$)/,
  ],
  ['fail', /^(fail(now)?|unreachable)$/],
];
const BOUNDS: [string, RegExp][] = [
  ['>=', /^(greater(than)?(or)?equal(to)?|least|gte)$/],
  ['>', /^(greater(than)?|above|gt)$/],
  ['<=', /^(less(than)?(or)?equal(to)?|most|lte)$/],
  ['<', /^(less(than)?|below|lt)$/],
];
const OPPOSITES = new Map(
  Object.entries({ false: 'true', falsy: 'truthy', ne: 'eq', noerror: 'error', iferror: 'error', unequal: 'equal' }),
);

const meanings = new Map<string, Meaning>();

/** What a matcher's name means, in any of the assertion libraries. */
export function meaningOf(name: string, isNegated = false): Meaning {
  const key = isNegated ? `not ${name}` : name;
  const meaning = meanings.get(key) ?? interpret(name, isNegated);
  meanings.set(key, meaning);
  return meaning;
}

function interpret(name: string, isNegated: boolean): Meaning {
  const words = name.split(/_|(?=[A-Z])/).map((word) => word.toLowerCase());
  const core = words.filter((word) => !/^(debug|assert|to|be|have|has|been|is|does|not|should)$/.test(word)).join('');
  const matcher = OPPOSITES.get(core) ?? (name === 'closeTo' || core === 'close' ? 'closeto' : core);
  const negated = [isNegated, words.includes('not'), OPPOSITES.has(core)].filter(Boolean).length % 2 === 1;
  if (/^(null|nil|none|undefined)$/.test(matcher)) {
    return negated
      ? { relation: 'exists', matcher, negated: false }
      : { relation: 'equal', matcher, negated, implied: 'null' };
  }
  const bound = BOUNDS.find(([, names]) => names.test(matcher))?.[0];
  if (bound) return { relation: 'bound', matcher: bound, negated };
  return { relation: RELATIONS.find(([, names]) => names.test(matcher))?.[0] ?? 'other', matcher, negated };
}
