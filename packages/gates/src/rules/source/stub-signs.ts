import { bisect } from '../../syntax/bisect.ts';
import { pathOf } from '../../syntax/chain.ts';
import { isLiteral } from '../../syntax/constant.ts';
import { isReached } from '../../syntax/flow.ts';
import type { Node } from '../../syntax/node.ts';
import { nameOf, parametersOf, statementsOf } from '../../syntax/structure.ts';

export const UNFINISHED =
  /\b(todo|fixme|tbd|wip|stub(bed)?|placeholder|implement me|coming soon)\b|not[ _]?(yet )?implemented|unimplemented|to be implemented/i;
export const FOR_LATER = /\b(todo|fixme|tbd|wip|yet|later|stub|implement me|coming soon)\b/i;
/** A mark, as opposed to the word "todo" in a sentence. */
const MARK = /(^\W*([tT]odo|[fF]ixme)|\b(TODO|FIXME))\b(?<rest>.*)/m;
const CALLS_FOR_WORK = /^\W*$|\b(implement|real|actual|fill in|finish|write|replace|hard-?coded)\b/i;
const CONFESSION =
  /^\W*(stub|placeholder)\b(?! (text|label|image|character|shown)\b)|method stub|not (yet )?implemented|\b(stub|placeholder|dummy|fake) implementation|hard-?coded for now|\b(implementation|logic) (goes here|to follow|pending)|\b(to|will) be implemented\W*(later|$)|\bimplement (this )?later/im;
const TO_IMPLEMENT = /\b(TODO|FIXME)\W+(actually )?implement\b/i;
const MEANT_TO_PRINT = /log|print|report|show|display|render|warn|debug|error|trace|usage|help|dump|main/i;
const PRINTS = /^((console|log|logger|logging)\.\w+|print|e?println!|fmt\.Print\w*|System\.\w+\.print\w*)\(/;
export const PRETENCE =
  /\bin (a|the) real (implementation|app\w*|system)\b|\bin production,? (this|we|you) would\b|\b(mock|dummy|fake) (data|response|result)s? for now\b|\bfor now[,:]? (just |we |simply |always )*(return|use|accept|assume)\b/i;

/** The function that holds a sign or, for a comment, that follows it. */
export function functionAt(sign: Node): Node | undefined {
  const comment = sign.kind === 'comment' ? sign : sign.closest('comment');
  const siblings = comment?.parent?.parts ?? [];
  const next = comment && siblings[bisect(siblings, ({ start }) => start >= comment.end)];
  const below =
    comment && next && next.line <= comment.endLine + 1
      ? [next, ...next.parts].find(({ kind }) => kind === 'function')
      : undefined;
  return below ?? sign.closest('function');
}

/** A throw that every call meets, or Rust's `todo!()` anywhere. With a plan, also one that some calls meet. */
export function thrownIn(fn: Node, signs: readonly Node[], isPlanned: boolean): Node | undefined {
  const aborts = (node: Node): boolean =>
    node.kind === 'throw' ||
    (node.kind === 'call' && /^(panic|todo|unimplemented|Promise\.reject)$/.test(pathOf(node)));
  const returnsError = (node: Node): boolean =>
    node.kind === 'return' &&
    (/\b(errors\.New|fmt\.Errorf|Err)\(/.test(node.text) ||
      (fn.type === 'function_declaration' && /\berr(not|un)implemented$/i.test(node.text)));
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
    /implement|\b(TODO|FIXME|TBD|WIP)\b|coming soon|["'`](todo|stub|placeholder)(\W*["'`]|:)/.test(text) ||
    /Implement/.test(text)
  );
}

/** A comment that owns up, in a function that does nothing or returns a constant. */
export function confessedIn(fn: Node, signs: readonly Node[], isPlanned: boolean): Node | undefined {
  const statements = statementsOf(fn.field('body'));
  // A line that only prints the confession does no work. Nor, under a call to implement, does a trace.
  const awaitsWork =
    !MEANT_TO_PRINT.test(nameOf(fn)) && signs.some((sign) => fn.contains(sign) && TO_IMPLEMENT.test(sign.text));
  const [only, more] = statements.filter(
    ({ text }) =>
      !/^(let )?_ = \w+;?$/.test(text) &&
      !(PRINTS.test(text) && (awaitsWork || (statements.length === 2 && UNFINISHED.test(text)))),
  );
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
  // Only Python's operators may answer so.
  if (!more && only?.text === 'return NotImplemented' && !nameOf(fn).startsWith('__')) return only;
  if (!isHollow) return undefined;
  const printed = statements.find((statement) => statement !== only && /not (yet )?implemented/i.test(statement.text));
  if (printed && FOR_LATER.test(printed.text)) return printed;
  // With no plan, "for now" may well describe a constant, but not the answer to a question that has arguments.
  const mayPretend = isPlanned || parametersOf(fn).some((name) => !/^(self|cls|_.*)$/.test(name));
  return signs
    .map((sign) => (sign.kind === 'comment' ? sign : (sign.closest('comment') ?? sign.closest('string') ?? sign)))
    .find((sign) =>
      sign.kind === 'comment'
        ? ownsUp(sign.text) ||
          (fn.contains(sign) &&
            ((mayPretend && PRETENCE.test(sign.text)) || (isPlanned && /\b(TODO|FIXME)\b/.test(sign.text))))
        : /^["'`]+(TODO\b|not (yet )?implemented)/i.test(sign.text) &&
          FOR_LATER.test(sign.text) &&
          /TODO|implemented/.test(sign.text) &&
          !isAmongValues(sign),
    );
}

function ownsUp(comment: string): boolean {
  const rest = MARK.exec(comment)?.groups?.rest;
  return CONFESSION.test(comment) || (rest !== undefined && CALLS_FOR_WORK.test(rest));
}

/** In a list of tasks, "TODO" is a state like any other. */
function isAmongValues({ text, file }: Node): boolean {
  return /^.TODO.$/.test(text) && /\b(DONE|DOING|IN_PROGRESS|COMPLETED?)\b/.test(file.text);
}
