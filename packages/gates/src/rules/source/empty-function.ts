import type { Search } from '../../integrity/diff.ts';
import type { Node } from '../../syntax/node.ts';
import { attributesOf, parametersOf, spanOf, statementsOf } from '../../syntax/structure.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import type { Declaration } from '../../syntax/types.ts';
import { isForOnePlatform, isInFileTest, isProduct } from '../files.ts';
import { quote } from '../wording.ts';

const HEADING = String.raw`\bfunction \w+|\w = (?:async )?(?:function ?)?|\bfunc [A-Z]\w*|\bpub (?:async )?fn \w+|\bstatic void \w+`;
const DOCSTRING = '"""[^"]*"""';
const EMPTY = new RegExp(
  String.raw`(?:${HEADING})\([^()]+\)[^(){};]*\{\s*\}|^(?:async )?def \w+\([^()]+\)[^:\n]*:\s+(?:${DOCSTRING}\s+)?(?:pass|\.\.\.)$`,
  'm',
);
const IDLE_NAME =
  /^(on|before|after|assert|pytest|no_?o?p|ignore|discard|unused|main|down|downgrade|backwards?)(_|$)|(^|_)(no_?op|hook|callback)$/;
const IDLE_COMMENT = /no-?op|nothing|empty|intention|on purpose|deprecat|compatib|hook|overrid/i;

/** An exported function that takes arguments and does nothing with them, with no word on why. */
export const EMPTY_FUNCTIONS: Search<Syntax> = {
  in: (file) => isProduct(file) && !/(no_?op|shims?|polyfills?|compat|browser)\b/i.test(file.path),
  hint: EMPTY,
  find: (file) =>
    (isForOnePlatform(file) ? [] : file.declarations).filter(isUnexplained).map(({ name, node }) => ({
      key: name,
      message: `${quote(name)} takes arguments, and its body is empty.`,
      after: node,
    })),
};

function isUnexplained({ name, kind, exported, owners, node, value: fn }: Declaration): boolean {
  const body = kind === 'function' && exported ? fn?.field('body') : undefined;
  if (!fn || !body || statementsOf(body).length > 0) return false;
  // A method may be there for an interface or a subclass.
  const standsAlone = owners.length === 0 || /\bstatic\b/.test(fn.file.text.slice(fn.start, body.start));
  const isWrapped = attributesOf(fn).some(({ text }) => !/^#\[(inline|must_use|allow)/.test(text));
  return (
    standsAlone &&
    !isWrapped &&
    parametersOf(fn).some((parameter) => !parameter.startsWith('_')) &&
    !IDLE_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase()) &&
    !saysWhy(fn) &&
    !IDLE_COMMENT.test(commentAbove(node)) &&
    !isInFileTest(fn)
  );
}

/** A docstring above `pass` says what the function should do, which is no reason for doing nothing. */
function saysWhy({ text }: Node): boolean {
  return /\/[/*]|#/.test(text) || (text.includes('"""') && (!/\bpass$/.test(text) || IDLE_COMMENT.test(text)));
}

function commentAbove(node: Node): string {
  const { start } = spanOf(node);
  const lines = node.file.text
    .slice(Math.max(0, start - 1000), start)
    .trimEnd()
    .split('\n');
  return lines.slice(lines.findLastIndex((line) => !/^[ \t]*(\/[/*]|[#*])/.test(line)) + 1).join('\n');
}
