import { isBuiltin } from 'node:module';
import { pathOf } from '../../syntax/chain.ts';
import { memoise } from '../../syntax/memoise.ts';
import type { Node } from '../../syntax/node.ts';

const SHARED =
  /^(?:(?:Array|String|Object|Number|Promise|Function|Symbol|Reflect|Error|customElements|require)\.(?!assign|freeze))/;
const IS_OWN = /^(?:[.#~/]|@\/)/;

/**
 * Whether the code around a node changes something that outlasts the project's modules, as `dayjs.extend(plugin)` does.
 * A worker loads those modules anew for each mutant, but installed packages only once.
 */
export function escapes(node: Node): boolean {
  if (node.file.language.name !== 'javascript') return false;
  return hasLastingEffect(node.closest('function') ?? node.file.root);
}

const hasLastingEffect = memoise((scope: Node): boolean => {
  const installed = scope.file.imports
    .filter(({ from }) => !IS_OWN.test(from) && !isBuiltin(from))
    .flatMap(({ names }) => names.map(({ local }) => local));
  const effects = scope
    .find(({ type }) => type === 'expression_statement')
    .filter((statement) => scope.kind === 'function' || !statement.closest('function'));
  return effects.some(({ bare }) => {
    const path = pathOf(bare.kind === 'assignment' ? (bare.parts[0] ?? bare) : bare);
    return SHARED.test(path) || installed.includes(path.split('.')[0] ?? '');
  });
});
