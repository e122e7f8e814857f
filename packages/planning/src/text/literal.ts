import type { Nodes } from 'mdast';
import { libraries } from '../libraries.ts';
import { LIMITS, tooLarge } from '../limits.ts';

const FENCE_OR_COMMENT = /```|~~~|<!--|-->/;
const OPENS = /```|~~~|<!--/;
const TOO_DEEP = new RegExp(`^(?:[ \\t]*(?:>|(?:[-*+]|\\d+[.)])[ \\t])){${LIMITS.nesting + 1}}`, 'm');

// Inline markup cannot hide a heading, and parsing it is most of remark's work. People who indent a list by four
// spaces, or rule off a paragraph with dashes, mean neither code nor a heading.
const UNUSED_SYNTAX = [
  ...['attention', 'autolink', 'characterEscape', 'characterReference', 'codeText', 'hardBreakEscape', 'htmlText'],
  ...['labelStartImage', 'labelStartLink', 'labelEnd', 'definition', 'codeIndented', 'setextUnderline'],
];

/** The lines, with those of frontmatter, fenced code and comments made empty. */
export function blankLiterals(lines: readonly string[], file: string): string[] {
  const visible = [...lines];
  // Most files have nothing for remark to judge, and loading it takes longer than all the rest.
  if (!OPENS.test(lines.join('\n'))) return visible.fill('', 0, frontmatterLength(lines));
  const shown = linesThatMatter(lines);
  // A tag such as <details> would turn the Markdown under it into raw HTML, up to the next blank line.
  const markdown = shown
    .map((index) => lines[index])
    .join('\n')
    .replace(/<(?!!--)/g, '_');
  if (TOO_DEEP.test(markdown)) throw tooLarge(`lists or quotes are nested more than ${LIMITS.nesting} deep`, file);
  const tree = libraries
    .unified()
    .unified()
    .use(libraries.remarkParse().default)
    .use(libraries.remarkFrontmatter().default)
    .data('micromarkExtensions', [{ disable: { null: UNUSED_SYNTAX } }])
    .parse(markdown);
  for (const { start, end } of literalsIn(tree)) {
    // A literal that ends where a line starts does not include that line.
    visible.fill('', shown[start.line - 1], shown[end.column === 1 ? end.line - 1 : end.line]);
  }
  return visible;
}

function frontmatterLength(lines: readonly string[]): number {
  const isRule = (line = ''): boolean => line.trimEnd() === '---';
  return isRule(lines[0]) ? lines.findIndex((line, index) => index > 0 && isRule(line)) + 1 : 0;
}

/**
 * remark takes most of a second over a long roadmap. A heading or an item at the margin starts afresh unless a
 * literal is open, so remark is shown only the stretches that may open or close one, and the first line after each.
 */
function linesThatMatter(lines: readonly string[]): number[] {
  const hasFrontmatter = lines[0]?.startsWith('---');
  const shown: number[] = [];
  let [start, matters] = [0, false];
  for (const [index, line] of lines.entries()) {
    if (/^(#{1,6}|[-*]) /.test(line)) {
      if (matters) shown.push(index);
      [start, matters] = [index, false];
    }
    matters ||= FENCE_OR_COMMENT.test(line) || (hasFrontmatter === true && line.startsWith('---'));
    if (matters) for (let next = Math.max(start, (shown.at(-1) ?? -1) + 1); next <= index; next++) shown.push(next);
  }
  return shown;
}

function literalsIn(node: Nodes): NonNullable<Nodes['position']>[] {
  if ('children' in node) return node.children.flatMap(literalsIn);
  return node.position && ['code', 'yaml', 'html'].includes(node.type) ? [node.position] : [];
}
