import { type Link, optionOf } from '../chain.ts';
import { memoise } from '../memoise.ts';
import type { Node } from '../node.ts';
import type { Syntax } from '../syntax.ts';
import { fromCondition, numberOf, refined, USUAL_TOLERANCE } from './condition.ts';
import { meaningOf } from './matchers.ts';
import type { Assertion } from './types.ts';

const FAILS =
  /^((t|tb|b|f|\w+\.T)\.(Error|Errorf|Fatal|Fatalf|Fail|FailNow)|((self|pytest|t|expect|assert|Assert\w*)\.)?fail|expect\.unreachable|panic)$/;
const LIBRARY = /^((t\.)?assert(\.strict)?|chai\.assert|require|(s|suite)(\.(Require|Assert))?|t)$/;
const NOT_A_CHECK =
  /^(t\.(?!assert\.|(is|not|true|false|truthy|falsy|ok|notOk|equals?|notEqual|same|deepEqual|like|match|regex|throws|throwsAsync|notThrows|snapshot)$)|\w+\.(New|Run|T|resolve)$)/;
const HELPER = /^_?(assert|check|verify|expect|ensure|must)([A-Z_]|$)/;

/** `assert.equal(a, b)`, `assertEquals(a, b)`, `assert_eq!(a, b)` and their kin. */
export function fromFlat(node: Node, links: readonly Link[]): Assertion[] {
  const last = links.at(-1);
  if (!last?.args) return [];
  const path = links.map(({ name }) => name).join('.');
  const receiver = path.slice(0, -last.name.length - 1);
  const language = node.file.language.name;
  const unread: Assertion = { node, relation: 'other', matcher: last.name, negated: false, expected: last.args };
  if (FAILS.test(path)) return [{ ...unread, relation: 'fail', expected: [] }];
  if (language === 'rust' && /^(unwrap|expect)(_err)?$/.test(last.name)) {
    const isCheck = node.parent?.type === 'expression_statement';
    return isCheck
      ? [{ ...unread, matcher: last.name.replace('expect', 'unwrap'), subject: links.at(-2)?.node, expected: [] }]
      : [];
  }
  if (/^assert_(any_|not_|has_)?(call|await)/.test(last.name)) return [{ ...unread, subject: links.at(-2)?.node }];
  const name = libraryName(node, receiver, last.name);
  if (name === undefined || NOT_A_CHECK.test(path))
    return HELPER.test(last.name) || links[0]?.name === 'verify' ? [unread] : [];
  return read({ ...unread, ...meaningOf(name) }, withoutContext(node, last.args, meaningOf(name).relation));
}

/** The check's name in its library, or undefined if the call is not to one. */
function libraryName(node: Node, receiver: string, name: string): string | undefined {
  const { language, imports } = node.file;
  if (/^(debug_)?assert$/.test(name)) return 'ok';
  // A project's own `assertMatch` may mean anything.
  const isOwn = /^(self|this|)$/.test(receiver) && /^assert/.test(name) && declaredNames(node.file).has(name);
  if (isOwn || (/^assert[A-Z_]/.test(name) && meaningOf(name).relation === 'part' && !/(In|Regex)$/.test(name)))
    return undefined;
  if (/^(debug_)?assert[A-Z_]/.test(name) || (/^(pytest)?$/.test(receiver) && name === 'raises')) return name;
  if (language.name === 'go')
    return LIBRARY.test(receiver) && receiver !== 't' && /testify/.test(node.file.text)
      ? name.replace(/(?<!O)f$/, '')
      : undefined;
  if (language.name !== 'javascript') return undefined;
  if (LIBRARY.test(receiver) && !/^(s|suite|require)$/.test(receiver)) return name;
  const imported = imports
    .filter(({ from }) => /(^|[:/])assert(\/strict)?$/.test(from))
    .flatMap(({ names }) => names)
    .find(({ local }) => local === (receiver || name))?.imported;
  return imported && (receiver ? name : imported.replace(/^(default|strict)$/, 'ok'));
}

const declaredNames = memoise(
  ({ text }: Syntax) => new Set(text.match(/(?<=\b(?:function|def|fn|void|macro_rules!) )assert\w+/g)),
);
const usesJUnit4 = memoise(({ text }: Syntax) => /org\.junit\.Assert\b|junit\.framework/.test(text));

/** Without Go's leading `t` and JUnit 4's leading message. */
function withoutContext({ file }: Node, args: Node[], relation: Assertion['relation']): Node[] {
  const [first] = args;
  if (file.language.name === 'go') return /^(t\w?|b|\w+\.T\(\))$/.test(first?.text ?? '') ? args.slice(1) : args;
  if (file.language.name !== 'java' || !usesJUnit4(file)) return args;
  const hasMessage =
    relation === 'equal' && args.length === 3
      ? !/^[\d.]|delta|eps/i.test(args[2]?.text ?? '') || /"/.test(first?.text ?? '')
      : args.length > (/^(equal|throws)$/.test(relation) ? 2 : 1);
  return hasMessage ? args.slice(1) : args;
}

function read(assertion: Assertion, all: Node[]): Assertion[] {
  const { node, relation, negated, implied, matcher } = assertion;
  const language = node.file.language.name;
  const args = all.filter(({ kind }) => kind !== 'pair');
  const [first, second, third] = args;
  if (!first || relation === 'other') return [assertion];
  if (relation === 'truthy') return fromCondition(node, first, negated);
  if (implied || relation === 'exists') return [{ ...assertion, subject: first, expected: [] }];
  if (language === 'go' && matcher === 'error') {
    return [
      {
        ...assertion,
        relation: negated ? 'equal' : 'exists',
        negated: false,
        subject: first,
        expected: [],
        ...(negated && { implied: 'null' }),
      },
    ];
  }
  if (relation === 'throws') {
    if (language === 'java') return [{ ...assertion, subject: second ?? first, expected: second ? [first] : [] }];
    const isMessage = language === 'javascript' && second?.kind === 'string' && second.type !== 'regex';
    if (language !== 'python')
      return [{ ...assertion, subject: first, expected: second && !isMessage ? [second] : [] }];
    const pattern = optionOf(all, 'match') ?? (/regex/.test(matcher) ? second : undefined);
    const block = node.ancestors.find(({ type }) => type === 'with_statement' || type === 'block');
    return [
      {
        ...assertion,
        subject: block?.field('body') ?? args[pattern ? 2 : 1],
        expected: pattern ? [first, pattern] : [first],
      },
    ];
  }
  if (!second) return [{ ...assertion, subject: first, expected: [] }];
  const expectedFirst = matcher === 'in' || (/^(java|go)$/.test(language) && /^(equal|close|type)$/.test(relation));
  const [subject, value] = expectedFirst ? [second, first] : [first, second];
  const compared = { ...assertion, subject, expected: [value] };
  const margin = numberOf(optionOf(all, 'delta') ?? (language === 'python' ? undefined : third));
  if (relation === 'close' || (language === 'java' && margin)) {
    const places = numberOf(optionOf(all, 'places') ?? third);
    return [
      {
        ...compared,
        relation: 'close',
        tolerance: margin ?? (places === undefined ? USUAL_TOLERANCE : 10 ** -places / 2),
      },
    ];
  }
  return [refined(compared)];
}
