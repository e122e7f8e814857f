import type { Search } from '../../integrity/diff.ts';
import { resolved } from '../../syntax/bindings.ts';
import { argumentsOf, callsTo, pathOf } from '../../syntax/chain.ts';
import type { Node } from '../../syntax/node.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { isInFileTest, isProduct } from '../files.ts';
import { quote } from '../wording.ts';

const LIBRARY = /^((node:)?assert|node:test|chai|expect|vitest|@jest\/globals|unittest|_?pytest)([./]|$)/;
const WRITER = /^(Object\.(assign|definePropert(y|ies)|setPrototypeOf)|Reflect\.(set|defineProperty)|setattr)$/;
const WRITE = /\b(assign|definePropert(y|ies)|setPrototypeOf|set|setattr)\(|[.[][^\s=]{1,80} ?=(?![=>])/;
const MENTION =
  /(require\(|from |import )["']?(node:|@jest\/)?(assert|test|chai|expect|vitest|globals|unittest|_?pytest)\b/;

/** Source that loads an assertion library or a runner and writes to it, under any name and by any means. */
export const LIBRARY_WRITES: Search<Syntax> = {
  in: (file) => isProduct(file) && MENTION.test(file.text),
  hint: WRITE,
  find: ({ root }) =>
    [
      ...callsTo(root, WRITE).filter((call) => WRITER.test(pathOf(call)) && isLibrary(argumentsOf(call)[0])),
      ...root.find(({ kind, parts: [target] }) => kind === 'assignment' && isLibrary(target?.parts[0])),
    ]
      .filter((write) => !isInFileTest(write))
      .map((after) => ({ key: after.code, message: `${quote(after)} overwrites what judges the code.`, after })),
};

/** Whether an expression is such a library, or a member of one. */
function isLibrary(expression: Node | undefined): boolean {
  const node = expression?.bare;
  if (!node) return false;
  if (node.kind === 'member') return isLibrary(node.parts[0]);
  const required = /^(?:require|import|__import__)\(["'](.*?)["']/.exec(resolved(node).text)?.[1];
  const entry = node.file.imports
    .flatMap(({ from, names }) => names.map(({ local, imported }) => ({ local, from: from || imported })))
    .find(({ local }) => local === node.text);
  return LIBRARY.test(required ?? entry?.from ?? '');
}
