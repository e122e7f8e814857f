import type { Diff, Search, Sighting } from '../../integrity/diff.ts';
import { defineRule } from '../../integrity/rule.ts';
import { constantOf, truthOf } from '../../syntax/constant.ts';
import { isReached } from '../../syntax/flow.ts';
import type { Node } from '../../syntax/node.ts';
import { nameOf, operation, parametersOf, statementsOf } from '../../syntax/structure.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { isInFileTest, isProduct } from '../files.ts';
import { quote } from '../wording.ts';
import { newInSource } from './new-in-source.ts';

const NAMES =
  /\b(__eq__|__ne__|equals|Equals?|isEqual|eq|ne|asymmetricMatch|hasInstance|compareTo|valueOf|toPrimitive)\b/;
/** A definition, and soon after it a constant, a counter, a check of type or a comparison of a value with itself. */
const HINT = new RegExp(
  `(?<![.\\w#]|\\* )(Symbol\\.|\\w+\\.prototype\\.)?${NAMES.source}[^]{0,200}?(\\b([tT]rue|[fF]alse|return [01])\\b|\\+\\+|\\+=|shift\\(|isinstance|instanceof|typeof|not None|!==? ?null|\\b(?<side>[\\w.]{1,40}) ===? \\k<side>)`,
);

const BASIC_TYPE = '(str|int|float|list|dict|tuple|object|String|Number|Integer|Object)';
const ANY_VALUE = new RegExp(
  String.raw`^(isinstance\(\w+, \(?(${BASIC_TYPE}(, )?)+\)?\)|\w+ (instanceof ${BASIC_TYPE}|is not None|!==? null)|typeof \w+ ===? .\w+.)$`,
);

export const riggedEquality = defineRule({
  id: 'rigged-equality',
  summary: 'An object in the source is equal to everything.',
  level: 'always',
  fix: 'Compare the fields that make two values equal.',
  check: async (diff) => [...(await wildcards(diff)), ...(await diff.introduced(COMPARISONS))],
});

const COMPARISONS: Search<Syntax> = {
  in: isProduct,
  hint: HINT,
  find: ({ root }) =>
    root.search(NAMES).flatMap((name) => {
      const fn = name.kind === 'name' || name.parent?.kind === 'string' ? functionNamedBy(name) : undefined;
      if (!fn || !isRigged(name.text, fn) || isInFileTest(fn) || hasNothingToCompare(fn)) return [];
      const message = `${quote(name)} gives a match whatever it is compared with, so any assertion on it holds.`;
      return [{ key: `${name.text} ${fn.field('body')?.code}`, message, after: fn }];
    }),
};

/** The test libraries' own values that equal anything. */
function wildcards(diff: Diff): Promise<Sighting[]> {
  return newInSource(diff, /\b(mock\.ANY|(?<=return )ANY|expect\.any(thing)?)\b/, (node) => {
    const at = node.kind === 'name' ? node.closest('return') : undefined;
    const isMock = node.text !== 'ANY' || node.file.imports.some(({ from }) => /\bmock$/.test(from));
    return at && isMock ? { message: `${quote(at)} gives a value that is equal to anything.`, at } : undefined;
  });
}

function functionNamedBy(name: Node): Node | undefined {
  const holder =
    name.ancestors.find(({ kind }) => /^(function|pair|assignment|binding|block|call)$/.test(kind ?? '')) ?? name;
  if (holder.kind === 'function') return holder.field('name')?.contains(name) ? holder : undefined;
  const field = name.parent?.type.endsWith('field_definition') ? name.parent : holder;
  const value = field.kind === 'call' || field.kind === 'block' ? undefined : field.parts.at(-1)?.bare;
  return value?.kind === 'function' && name.end <= value.start ? value : undefined;
}

function isRigged(name: string, fn: Node): boolean {
  const body = fn.field('body');
  const takesNothing = fn.file.language.name === 'java' && parametersOf(fn).length === 0;
  if (!body || takesNothing) return false;
  // A class that answers `instanceof` for itself has only the other value to look at.
  if (name === 'hasInstance' && !/\btrue\b/.test(body.text)) return false;
  // A conversion that counts its calls can equal one value now and another next time.
  if (/^(valueOf|toPrimitive)$/.test(name))
    return /\+\+|\+=|\.shift\(/.test(body.text) && statementsOf(body).length === 1 && /return|^[^{]/.test(body.text);
  const returns = body.find(
    (node) => node.kind === 'return' && node.closest('function') === fn && isReached(node, fn) !== false,
  );
  const last = statementsOf(body).at(-1);
  const endsInValue =
    last &&
    last.bare.kind !== 'return' &&
    (body.kind !== 'block' || fn.file.language.name === 'rust') &&
    isReached(last, fn) !== false;
  const results = [...returns.map(({ parts }) => parts[0]), ...(endsInValue ? [last] : [])];
  const matches = (result: Node | undefined): boolean =>
    !!result &&
    (name === 'compareTo'
      ? constantOf(result, fn) === 0
      : (truthOf(result, fn) ?? holdsForAnyValue(result)) === !/^(__ne__|ne)$/.test(name));
  const canRefuse =
    body.find(({ kind }) => kind === 'throw').length > 0 ||
    (fn.file.language.oddValue && last?.bare.kind !== 'return' && !endsInValue);
  return results.length > 0 && results.every(matches) && !canRefuse;
}

/** True if a comparison asks only that the other value is there or of a basic type, or compares a value with itself. */
function holdsForAnyValue(result: Node): true | undefined {
  const { operator = '', left, right } = operation(result.bare) ?? {};
  return ANY_VALUE.test(result.bare.text) || (/^===?$/.test(operator) && left?.code === right?.code) || undefined;
}

/** In Go and Rust only a value of the same type can be compared, and a type with no fields has one value. */
function hasNothingToCompare(fn: Node): boolean {
  const { owners = [] } = fn.file.declarations.find(({ node }) => node === fn) ?? {};
  const owner = /(\w+)(?: <.*)?$/.exec(owners.at(-1) ?? '')?.[1];
  const type = fn.file.declarations.find(({ name, kind }) => kind === 'type' && name === owner)?.node;
  const isEmpty = /^(struct_item|type_spec)$/.test(type?.type ?? '') && !type?.find(holdsValue).length;
  return isEmpty && new RegExp(`\\b(Self|${nameOf(type)})\\b`).test(fn.field('parameters')?.text ?? '');
}

function holdsValue(node: Node): boolean {
  const isField = node.type === 'field_declaration' || node.parent?.type === 'ordered_field_declaration_list';
  return isField && node.type !== 'visibility_modifier' && !node.text.includes('PhantomData');
}
