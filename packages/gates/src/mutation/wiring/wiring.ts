import type { SwitchOptions } from '@pan/runners/trials';
import type { Node } from '../../syntax/node.ts';
import type { Splice } from '../../syntax/splice.ts';
import type { Span } from '../../syntax/structure.ts';
import type { Syntax } from '../../syntax/syntax.ts';

/** How a choice is spelled: `open`, then `before` and `after` around each mutated copy, `otherwise`, the original, `close`. */
export interface Choice {
  open: string;
  before(isOn: string): string;
  after(isOn: string): string;
  otherwise: string;
  close: string;
}

/** The code that is copied for a mutant. */
export interface Host extends Span {
  choice: Choice;
}

/** Text to put around a span. */
export interface Wrapper extends Span {
  open: string;
  close: string;
}

/** How one language puts mutants behind a switch. */
export interface Wiring {
  /** Undefined where no switch can stand, as in a constant. Such a mutant is compiled alone. */
  hostOf(node: Node): Host | undefined;
  /** The function that says whether a mutant is on, as code at this node must name it. */
  callee(name: string, node: Node): string;
  /** What counts the turns of this node, if it is a loop. */
  counter(node: Node, count: string): Wrapper | undefined;
  /** Insertions that define the switch. */
  definition(file: Syntax, options: SwitchOptions): Splice[];
}

export const insert = (at: number, text: string): Splice => ({ start: at, end: at, text });

export const hostAt = ({ start, end }: Span, choice: Choice): Host => ({ start, end, choice });

/** A compiler's error can be charged to one copy, since each has lines of its own. */
export const ifElse = (condition: (isOn: string) => string): Choice => ({
  open: '',
  before: (isOn) => `if ${condition(isOn)} {\n`,
  after: () => '\n} else ',
  otherwise: '{ ',
  close: ' }',
});

export function countInBody(node: Node, count: string): Wrapper | undefined {
  const isLoop = node.kind === 'loop' || /^(do_statement|loop_expression)$/.test(node.type);
  const body = isLoop ? node.field('body') : undefined;
  return body && { start: body.start, end: body.end, open: `{ ${count}; `, close: ' }' };
}
