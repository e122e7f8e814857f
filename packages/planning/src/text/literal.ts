import type { Nodes } from 'mdast';
import { libraries } from '../libraries.ts';
import { LIMITS, tooLarge } from '../limits.ts';

const MAY_HIDE_STRUCTURE = /^---|```|~~~|<!--/;
const TOO_DEEP = new RegExp(`^(?:[ \\t]*(?:>|(?:[-*+]|\\d+[.)])[ \\t])){${LIMITS.nesting + 1}}`, 'm');

// Inline markup cannot hide a heading, and parsing it is most of remark's work. People who indent a list by four
// spaces, or rule off a paragraph with dashes, mean neither code nor a heading.
const UNUSED_SYNTAX = [
  ...['attention', 'autolink', 'characterEscape', 'characterReference', 'codeText', 'hardBreakEscape', 'htmlText'],
  ...['labelStartImage', 'labelStartLink', 'labelEnd', 'definition', 'codeIndented', 'setextUnderline'],
];

/** The text with frontmatter, fenced code and comments blanked out. Every offset stays as it was. */
export function blankLiterals(text: string, file: string): string {
  if (!MAY_HIDE_STRUCTURE.test(text)) return text;
  if (TOO_DEEP.test(text)) throw tooLarge(`lists or quotes are nested more than ${LIMITS.nesting} deep`, file);
  // A tag such as <details> would turn the Markdown under it into raw HTML, up to the next blank line.
  const markdown = text.replace(/<(?!!--)/g, '_');
  const tree = libraries
    .unified()
    .unified()
    .use(libraries.remarkParse().default)
    .use(libraries.remarkFrontmatter().default)
    .data('micromarkExtensions', [{ disable: { null: UNUSED_SYNTAX } }])
    .parse(markdown);
  let visible = '';
  for (const [start, end] of literalRanges(tree)) {
    visible += text.slice(visible.length, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ');
  }
  return visible + text.slice(visible.length);
}

function* literalRanges(node: Nodes): Generator<[number, number]> {
  const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
  if (node.type === 'code' || node.type === 'yaml' || node.type === 'html') yield [start, end];
  else if ('children' in node) for (const child of node.children) yield* literalRanges(child);
}
