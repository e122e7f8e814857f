import { resolved } from './bindings.ts';
import { not, truthOf } from './constant.ts';
import { memoise } from './memoise.ts';
import type { Node } from './node.ts';
import { nameOf, operation } from './structure.ts';
import type { Mark } from './types.ts';

const COUNTS_TO_ZERO = /^for\W+(\w+ )?(\w+) :?= 0; \2 < 0;/;

/** Whether running `scope` always reaches the node, never does, or (undefined) may. */
export function isReached(node: Node, scope: Node): boolean | undefined {
  let reached: boolean | undefined = true;
  for (let child = node; child !== scope && child.parent; child = child.parent) {
    const step = leadsTo(child.parent, child, scope);
    if (step === false) return false;
    if (step === undefined) reached = undefined;
  }
  return reached;
}

export function appliesWhen(truth: boolean | undefined): Mark['applies'] {
  return truth === undefined ? 'sometimes' : truth ? 'always' : 'never';
}

/** What a `for` loop runs over. */
export function iterableOf(loop: Node): Node | undefined {
  const header = loop.parts.find(({ type }) => type === 'range_clause') ?? loop;
  return header.field('right') ?? header.field('value');
}

/** A local function that nothing mentions, or a callback for each item of an empty list. */
export function isNeverCalled(fn: Node): boolean {
  const call = fn.parent?.parent;
  if (call?.kind === 'call') return /^\[\]\.(forEach|map)\(/.test(call.text);
  const isPlain = /^function_(declaration|definition)$/.test(fn.type) && fn.parent?.kind === 'block';
  const isBound = fn.parent?.kind === 'binding' && fn.parent.parent?.parent?.kind === 'block';
  const name = isPlain ? nameOf(fn) : isBound ? nameOf(fn.parent) : '';
  const isLocal =
    fn.file.language.name === 'javascript' ||
    (fn.closest('function') && !fn.closest('class')?.field('body')?.parts.includes(fn));
  return name !== '' && Boolean(isLocal) && fn.file.text.split(name, 3).length === 2;
}

function leadsTo(parent: Node, child: Node, scope: Node): boolean | undefined {
  const condition = /^(if|ternary|loop)$/.test(parent.kind ?? '') ? parent.field('condition') : undefined;
  switch (parent.kind) {
    case 'block': {
      const [first] = child.type === 'function_declaration' ? [] : exitsOf(parent);
      if (!first || first.end > child.start) return true;
      return endOfReach(parent) <= child.start ? false : undefined;
    }
    case 'if':
    case 'ternary': {
      if (!condition) return undefined;
      if (child.start <= condition.start) return true;
      const truth = truthOf(condition);
      return child === parent.field('consequence') ? truth : not(truth);
    }
    case 'loop':
      if (child !== parent.field('body')) return true;
      return (condition && truthOf(condition) === false) ||
        COUNTS_TO_ZERO.test(parent.text) ||
        isEmpty(iterableOf(parent))
        ? false
        : undefined;
    case 'binary': {
      const { left, operator = '' } = operation(parent) ?? {};
      if (!left || child === parent.parts[0] || !/^(&&|\|\||and|or)$/.test(operator)) return true;
      return /&&|and/.test(operator) ? truthOf(left) : not(truthOf(left));
    }
    case 'function':
      return parent === scope || (isNeverCalled(parent) ? false : undefined);
    case 'catch':
    case 'switch':
      return undefined;
    default:
      // Rust's `let ... else` and `async` blocks, and the `else` of Python's loops and `try`.
      if (/^(let_declaration|async_block)$/.test(parent.type) && child.kind === 'block') return undefined;
      return parent.type === 'else_clause' && parent.parent?.kind !== 'if' ? undefined : true;
  }
}

const exitsOf = memoise((block: Node): Node[] => {
  const owner = block.closest('function');
  return (owner ? block.search(/\b(return|continue)\b/) : [])
    .filter((exit) => /^(return|continue)_/.test(exit.type) && exit.closest('function') === owner)
    .filter((exit) => exit.kind === 'return' || exit.closest('loop') === block.closest('loop'));
});

/** Where the first exit that is always taken ends. */
const endOfReach = memoise(
  (block: Node): number => exitsOf(block).find((exit) => isTaken(exit, block))?.end ?? Infinity,
);

/** As `isReached`, without asking again about the exits that come before it. */
function isTaken(exit: Node, block: Node): boolean {
  for (let child = exit; child.parent && child.parent !== block; child = child.parent) {
    if (child.parent.kind !== 'block' && leadsTo(child.parent, child, block) !== true) return false;
  }
  return true;
}

function isEmpty(iterable: Node | undefined): boolean {
  if (!iterable) return false;
  const value = resolved(iterable);
  const empty = /^(\[ \]|\( \)|0|range \( 0 \)|0 \.\. 0|\[ \] [\w.]+ \{ \}|vec ! \[ \]|(List|Set) \. of \( \))$/;
  // A list that is named anywhere else may have been filled there.
  return empty.test(value.code) && (value === iterable.bare || iterable.file.text.split(iterable.text, 4).length < 4);
}
