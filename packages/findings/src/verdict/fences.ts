export interface Block {
  /** Of the opening fence. */
  line: number;
  lines: string[];
  isClosed: boolean;
  /** Inside another fence, where it is an example. */
  isQuoted: boolean;
}

const FENCE = /^([ \t]*)(`{3,}|~{3,})([^`]*)$/;

/** The `pan-verdict` blocks of a report. */
export function blocksIn(report: string): Block[] {
  const blocks: Block[] = [];
  const open: { indent: number; marks: string; block?: Block }[] = [];
  for (const [index, text] of report
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .entries()) {
    const [, { length: indent } = '', marks = '', info = ''] = FENCE.exec(text) ?? [];
    const inner = open.at(-1);
    const closed = info.trim() ? -1 : open.findLastIndex((fence) => marks.startsWith(fence.marks));
    if (inner && closed >= 0 && indent < inner.indent + 4) {
      if (inner.block) inner.block.isClosed = true;
      open.length = closed;
    } else if (inner?.block) inner.block.lines.push(text);
    else if (/\bpan[-_ ]verdict\b/i.test(info)) {
      const block = { line: index + 1, lines: [], isClosed: false, isQuoted: inner !== undefined };
      blocks.push(block);
      open.push({ indent, marks, block });
    } else if (marks && !inner) open.push({ indent, marks });
  }
  return blocks;
}
