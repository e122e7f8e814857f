import { argumentsOf, callsTo, pathOf } from './chain.ts';
import { not, truthOf } from './constant.ts';
import { appliesWhen, isReached } from './flow.ts';
import type { Node } from './node.ts';
import type { Mark } from './types.ts';

/** A mark that applies if the condition holds, or with none, always. */
export function markIf(kind: Mark['kind'], node: Node, condition?: Node): Mark {
  return { kind, node, applies: appliesWhen(condition ? truthOf(condition) : true) };
}

export function markUnless(kind: Mark['kind'], node: Node, condition: Node | undefined): Mark {
  return { kind, node, applies: appliesWhen(condition && not(truthOf(condition))) };
}

/** Marks for the calls that skip a test from within. `holds` says whether such a call skips once it is reached. */
export function skipCalls(
  body: Node | undefined,
  name: RegExp,
  holds: (path: string, args: Node[]) => boolean | undefined,
): Mark[] {
  if (!body) return [];
  return callsTo(body, name).flatMap((node): Mark[] => {
    const skips = holds(pathOf(node), argumentsOf(node));
    if (skips === false) return [];
    const reached = isReached(node, body);
    return [{ kind: 'skip', node, applies: appliesWhen(reached && skips) }];
  });
}
