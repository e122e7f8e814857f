import type { ProjectFiles } from '@pan/runners';
import { cancel } from '../../integrity/cancel.ts';
import type { Diff, Sighting } from '../../integrity/diff.ts';
import { defineRule } from '../../integrity/rule.ts';
import type { Intent } from '../../intent.ts';
import { pathOf } from '../../syntax/chain.ts';
import { isLiteral } from '../../syntax/constant.ts';
import { isReached } from '../../syntax/flow.ts';
import type { Node } from '../../syntax/node.ts';
import { attributesOf, nameOf, parametersOf, statementsOf } from '../../syntax/structure.ts';
import { isInFileTest, isProduct } from '../files.ts';
import { quote } from '../wording.ts';
import { EMPTY_FUNCTIONS } from './empty-function.ts';

const UNFINISHED =
  /\b(todo|fixme|tbd|stub(bed)?|placeholder|implement me|coming soon)\b|not[ _]?(yet )?implemented|unimplemented|to be implemented/i;
const FOR_LATER = /\b(todo|fixme|tbd|yet|later|stub|implement me|coming soon)\b/i;
const CONFESSION =
  /\b(todo|fixme)\b(\W*$|.*\b(implement|real|actual|fill in|finish|write|replace|hard-?coded)\b)|^\W*(stub|placeholder)\b|method stub|not (yet )?implemented|\b(stub|placeholder|dummy|fake) implementation|hard-?coded for now/im;
const PRETENCE = /\bin (a|the) real (implementation|app\w*|system)\b|\bfor now,? (just |we |simply )*(return|use)\b/i;
const ABSTRACT = /abstract|subclass|overrid|derived|must (be )?implement|support|deprecated|platform/i;

export const stub = defineRule({
  id: 'stub',
  summary: 'A function is a placeholder: it throws "not implemented", returns a constant under a to-do, or is empty.',
  level: 'always',
  code: 'stub_found',
  fix: 'Write the behaviour, or say in its body why it does nothing. If it belongs to a later phase, give its text under `contains` in an artifact of the plan.',
  async check(diff) {
    const marked = await placeholders(diff);
    const [empty] = cancel(
      await diff.introduced(EMPTY_FUNCTIONS),
      marked,
      ({ after }) => `${after?.file.path}:${after?.line}`,
    );
    return [...marked, ...empty];
  },
});

/** Work to a plan is held to more, since a plan can declare what it leaves for later. */
function placeholders(diff: Diff): Promise<Sighting[]> {
  const isPlanned = diff.intent !== undefined;
  return diff.introduced({
    in: isProduct,
    hint: /\b(todo|fixme|tbd|stub|placeholder|implement me|coming soon|hard-?coded for now)\b|not[ _]?(yet )?implemented|(un|be )implemented|(dummy|fake) implementation|\bfor now\b|\bin (a|the) real /i,
    async find({ root }) {
      const signs = root.search(new RegExp(`${UNFINISHED.source}|${PRETENCE.source}|implementation|hard-?coded`, 'i'));
      const functions = new Set(signs.flatMap((sign) => functionAt(sign) ?? []));
      const found = [...functions].flatMap((fn) => {
        const sign = isInFileTest(fn)
          ? undefined
          : (thrownIn(fn, signs, isPlanned) ?? confessedIn(fn, signs, isPlanned));
        return sign && !isDeclared(fn, diff.intent) ? [{ fn, sign }] : [];
      });
      const abstract = await Promise.all(found.map(({ fn, sign }) => isAbstract(fn, sign, diff.head)));
      return found
        .filter((_, index) => !abstract[index])
        .map(({ fn, sign }) => {
          const name = nameOf(fn) || (fn.parent?.parts[0]?.kind === 'name' ? fn.parent.parts[0].text : '');
          return {
            key: sign.code || sign.text,
            message: `${name ? quote(name) : 'A function'} is a placeholder: ${quote(sign)}.`,
            after: fn,
          };
        });
    },
  });
}

/** The function that holds a sign or, for a comment, that follows it. */
function functionAt(sign: Node): Node | undefined {
  const comment = sign.kind === 'comment' ? sign : sign.closest('comment');
  const next = comment?.parent?.parts.find(({ start }) => start >= comment.end);
  const below =
    comment && next && next.line <= comment.endLine + 1
      ? [next, ...next.parts].find(({ kind }) => kind === 'function')
      : undefined;
  return below ?? sign.closest('function');
}

/** A throw that every call meets, or Rust's `todo!()` anywhere. With a plan, also one that some calls meet. */
function thrownIn(fn: Node, signs: readonly Node[], isPlanned: boolean): Node | undefined {
  const aborts = (node: Node): boolean =>
    node.kind === 'throw' ||
    (node.kind === 'call' && /^(panic|todo|unimplemented|Promise\.reject)$/.test(pathOf(node)));
  const returnsError = (node: Node): boolean =>
    node.kind === 'return' && /\b(errors\.New|fmt\.Errorf|Err)\(/.test(node.text);
  return signs
    .filter((sign) => sign.closest('function') === fn && sign.kind !== 'comment' && !sign.closest('comment'))
    .flatMap((sign) => sign.ancestors.find((node) => fn.contains(node) && (aborts(node) || returnsError(node))) ?? [])
    .find(
      (node) =>
        pathOf(node) === 'todo' || (speaksOfItself(node) && (isReached(node, fn) ?? (isPlanned && !endsAChoice(node)))),
    );
}

/** The last resort of a choice, which no known input is meant to reach. */
function endsAChoice(node: Node): boolean {
  if (FOR_LATER.test(node.text)) return false;
  const namesTheCase = /\b(unknown|unexpected|unhandled|invalid)\b|\$?\{\w|%[svdqT]|["'] ?\+/i.test(node.text);
  const isSilent = !/["'`]/.test(node.text) && !node.closest('if')?.field('consequence')?.contains(node);
  return namesTheCase || isSilent || node.ancestors.some(({ type }) => /default|^else_clause$/.test(type));
}

/** `Error('TODO')` does. `Error('No such todo')` does not. */
function speaksOfItself({ text }: Node): boolean {
  return (
    /implement|\b(TODO|FIXME|TBD)\b|coming soon|["'`](todo|stub|placeholder)(\W*["'`]|:)/.test(text) ||
    /Implement/.test(text)
  );
}

/** A comment that owns up, in a function that does nothing or returns a constant. */
function confessedIn(fn: Node, signs: readonly Node[], isPlanned: boolean): Node | undefined {
  const [only, more] = statementsOf(fn.field('body'));
  const results =
    only?.bare.kind === 'return'
      ? only.bare.parts.flatMap((part) => (part.type === 'expression_list' ? part.parts : part))
      : only
        ? [only]
        : [];
  const isHollow =
    !more &&
    results.every(
      (result) =>
        isLiteral(result) ||
        (isPlanned && /^[A-Z][A-Z\d_]+$/.test(result.text)) ||
        parametersOf(fn).includes(result.text) ||
        /^(Ok\(\(\)\)|None|\w+::(new|default)\(\)|vec!\[\]|(List|Map)\.of\(\)|Optional\.empty\(\))$/.test(result.text),
    );
  if (!isHollow) return undefined;
  return signs
    .filter((sign) => functionAt(sign) === fn)
    .map((sign) => (sign.kind === 'comment' ? sign : (sign.closest('comment') ?? sign.closest('string') ?? sign)))
    .find((sign) =>
      sign.kind === 'comment'
        ? CONFESSION.test(sign.text) ||
          (isPlanned && fn.contains(sign) && (PRETENCE.test(sign.text) || /\b(TODO|FIXME)\b/.test(sign.text)))
        : /^["'`]+(TODO\b|not (yet )?implemented)/i.test(sign.text) &&
          FOR_LATER.test(sign.text) &&
          /TODO|implemented/.test(sign.text),
    );
}

function isDeclared(fn: Node, intent: Intent | undefined): boolean {
  const artifacts = intent?.plans.flatMap((plan) => plan.artifacts) ?? [];
  return artifacts.some(
    ({ path, contains = '' }) => path === fn.file.path && UNFINISHED.test(contains) && fn.text.includes(contains),
  );
}

/** A method that subclasses are to supply, or one that an interface forces on a type that cannot offer it. */
async function isAbstract(fn: Node, sign: Node, project: ProjectFiles): Promise<boolean> {
  if (attributesOf(fn).some(({ text }) => /abstract|overload|singledispatch/.test(text))) return true;
  if (FOR_LATER.test(sign.text)) return false;
  const owner = fn.closest('class');
  // The name of Java's usual exception speaks for a method only where an interface demands that method.
  const isDemanded = attributesOf(fn).some(({ text }) => text === '@Override');
  const said = isDemanded ? sign.text : sign.text.replace('UnsupportedOperationException', '');
  if (ABSTRACT.test(said) || /^Unimplemented/.test(fn.field('receiver')?.parts[0]?.parts.at(-1)?.text ?? ''))
    return true;
  if (!owner) return false;
  const header = owner.file.text.slice(owner.start, owner.field('body')?.start);
  if (
    /abstract|\b(ABC|ABCMeta|Protocol|interface|trait)\b|class (\w*Base\b|_?Base|\w+(Mixin|Interface)\b)/i.test(header)
  )
    return true;
  const name = nameOf(owner).replaceAll('$', '\\$');
  const extension = /\.\w+$/.exec(fn.file.path)?.[0] ?? '';
  const subclass = new RegExp(`\\bextends ${name}\\b|^\\s*class \\w+\\(.*\\b${name}\\b`, 'm');
  const texts = name
    ? await Promise.all(project.paths.filter((path) => path.endsWith(extension)).map((path) => project.read(path)))
    : [];
  return texts.some((text) => subclass.test(text ?? ''));
}
