import { cancel } from '../integrity/cancel.ts';
import type { Span } from './structure.ts';
import { type TestBlock, testBlocks } from './test-blocks.ts';
import type { Language } from './types.ts';

/** Tests and groups that are the same on both sides of a change, and follow each other on both. */
export interface Run {
  before: TestBlock[];
  after: TestBlock[];
}

const HALF_A_COMMENT = /(^|\s)\/\*|\*\/(\s|$)/;
const BETWEEN_TESTS = /^(\s|(\/\/|#(?![[!])).*\n|\/\*([^*]|\*(?!\/))*\*\/)*$/;

/** A block that matches `affected` is in no run. */
export function commonRuns([before, after]: [string, string], language: Language, affected?: RegExp): Run[] {
  const redefined = language.name === 'python' ? redefinedTests(after) : undefined;
  const isIntact = (block: TestBlock): boolean =>
    !affected?.test(block.text) && !redefined?.(block) && !hasHalfAComment(block);

  function runsAmong(oldBlocks: readonly TestBlock[], newBlocks: readonly TestBlock[]): Run[] {
    const twins = new Map<TestBlock, TestBlock>();
    cancel(
      newBlocks.filter(isIntact),
      oldBlocks,
      ({ text }) => text,
      (block, twin) => twins.set(block, twin),
    );
    const runs: Run[] = [];
    const opened: TestBlock[] = [];
    const passedOver = new Set<TestBlock>();
    for (const block of newBlocks) {
      const twin = twins.get(block);
      const run = runs.at(-1);
      if (twin && run && follows(before, run.before, twin) && follows(after, run.after, block)) {
        run.before.push(twin);
        run.after.push(block);
        passedOver.add(twin);
        continue;
      }
      if (twin && canLead(block)) runs.push({ before: [twin], after: [block] });
      opened.push(block);
    }
    const oldMembers = oldBlocks.filter((block) => !passedOver.has(block)).flatMap(membersOf);
    return oldMembers.length > 0 ? [...runs, ...runsAmong(oldMembers, opened.flatMap(membersOf))] : runs;
  }

  return runsAmong(testBlocks(before, language), testBlocks(after, language));
}

/** All of each run but the heading of its first test, in order. */
export function holesOf(runs: readonly TestBlock[][]): Span[] {
  const holes = runs.flatMap(([first, ...rest]) => {
    const last = rest.at(-1);
    return [first?.inside ?? [], first && last ? { start: first.end, end: last.end } : []].flat();
  });
  return holes.sort((a, b) => a.start - b.start);
}

function membersOf(block: TestBlock): TestBlock[] {
  return block.members?.() ?? [];
}

/** A run needs a test at its head, which the parser is shown and which speaks for the rest. */
function canLead(block: TestBlock): boolean {
  return block.inside !== undefined || membersOf(block).some(canLead);
}

function follows(text: string, run: readonly TestBlock[], next: TestBlock): boolean {
  const last = run.at(-1);
  return last?.indent === next.indent && last.end <= next.start && BETWEEN_TESTS.test(text.slice(last.end, next.start));
}

function hasHalfAComment({ text }: TestBlock): boolean {
  return text.includes('*') && HALF_A_COMMENT.test(text.replace(/\/\*.*?\*\//gs, ''));
}

/** In Python a later definition replaces a test of the same name. */
function redefinedTests(file: string): (block: TestBlock) => boolean {
  const lastUse = new Map([...file.matchAll(/\btest\w*(?=\()/g)].map(({ 0: name, index }) => [name, index]));
  return ({ text, end, members }) => !members && (lastUse.get(/\bdef (test\w*)/.exec(text)?.[1] ?? '') ?? 0) >= end;
}
