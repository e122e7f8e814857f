import { PanError } from '@pan/store';
import { LineCounter, parseDocument } from 'yaml';
import { type VerdictBlock, worstVerdict } from '../claim.ts';
import { type Block, blocksIn } from './fences.ts';
import { Field, malformed } from './field.ts';
import { readBlock } from './fields.ts';
import { quoteProse } from './prose.ts';

const MAX_BLOCK = 5_000_000;
const TOO_DEEP = /^ {200}|(?:[[{]\s*){50}|(?:[-?] ){50}/;
const SHAPE = 'End the report with a ```pan-verdict fence that holds `agent`, `verdict` and `findings`.';

export function hasVerdict(report: string): boolean {
  return blocksIn(report).some(({ isQuoted }) => !isQuoted);
}

/** Reads the block that ends a judge's report. A malformed one is refused with its field and line. */
export function parseVerdict(report: string, file: string): VerdictBlock {
  const all = blocksIn(report);
  const blocks = all.filter(({ isQuoted }) => !isQuoted);
  const last = blocks.pop();
  if (!last) {
    const problem = all[0] ? 'the pan-verdict block is inside another fence.' : 'there is no pan-verdict block.';
    throw malformed(file, all[0]?.line, problem, SHAPE);
  }
  const verdict = parseBlock(last, file);
  const rival = blocks.find((earlier) => saysMore(earlier, verdict, file));
  if (!rival) return verdict;
  const problem = `this pan-verdict block reports faults that the last one, at line ${last.line}, leaves out.`;
  throw malformed(file, rival.line, problem, 'Keep one block, with every finding that stands.');
}

/** An earlier block is a draft or an echo of the template, unless passing over it would lose something. */
function saysMore(earlier: Block, last: VerdictBlock, file: string): boolean {
  try {
    const { verdict, findings } = parseBlock(earlier, file);
    const isLeftOut = findings.some(({ summary }) => !last.findings.some((kept) => kept.summary === summary));
    return isLeftOut || worstVerdict([verdict, last.verdict]) !== last.verdict;
  } catch (error) {
    if (error instanceof PanError) return false;
    throw error;
  }
}

function parseBlock({ line, lines, isClosed }: Block, file: string): VerdictBlock {
  if (!isClosed)
    throw malformed(file, line, 'the pan-verdict block is never closed, so it may be cut short.', 'End it with ```.');
  const excess = lines.findIndex((text) => TOO_DEEP.test(text));
  if (excess >= 0 || lines.join('\n').length > MAX_BLOCK) {
    const limits = `${MAX_BLOCK} characters or 50 levels`;
    throw malformed(file, line + excess + 1, `the block is over the limit of ${limits}.`, 'Keep what matters.');
  }
  const lineCounter = new LineCounter();
  // The failsafe schema keeps every scalar as text, so that no id or path is read as a number.
  // The library compares each key with every other, so repeats are left for `Field` to find.
  const options = { schema: 'failsafe', lineCounter, prettyErrors: false, uniqueKeys: false };
  const yaml = quoteProse(lines).join('\n');
  const { contents, errors } = parseDocument(yaml, options);
  const lineAt = (offset: number): number => line + Math.min(lineCounter.linePos(offset).line, lines.length);
  if (errors[0]) {
    const key = keyBefore(yaml, errors[0].pos[0]) ?? 'the block';
    const fix = 'Correct the YAML: indent with spaces, and close every quote and bracket.';
    throw malformed(file, lineAt(errors[0].pos[0]), `${key} cannot be read: ${errors[0].message}.`, fix);
  }
  return readBlock(new Field(contents, { file, lineAt }, '', line));
}

/** The key at this offset, or the last one before it. */
function keyBefore(yaml: string, offset: number): string | undefined {
  return [...yaml.matchAll(/\b(?=[a-z_])(?<=^ *|[-{,] *)[a-z_]+(?=:\s)/gim)].findLast(
    ({ index }) => index <= offset,
  )?.[0];
}
