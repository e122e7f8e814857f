import type { TestRef } from '@pan/runners';
import type { ExcerptLine, Reason } from '../report.ts';
import { memoise } from '../syntax/memoise.ts';
import type { Test } from '../syntax/types.ts';
import { testId } from '../test-id.ts';
import type { Finding, Place, Rule } from './rule.ts';

const EXCERPT_LINES = 4;
const EXCERPT_COLUMNS = 200;

const linesByFile = memoise(({ text }: Place['file']) => text.split('\n'));

export function reasonOf(rule: Rule, { message, before, after, test }: Finding): Reason {
  const place = after ?? before;
  return {
    code: rule.code ?? 'test_integrity',
    rule: rule.id,
    message,
    fix: rule.fix,
    ...(place && { file: place.file.path, line: place.line }),
    ...(test && { test: testId(refOf(test)) }),
    excerpt: excerptOf(before, after),
  };
}

export function refOf({ node, titles }: Test): TestRef {
  return { file: node.file.path, titles };
}

function excerptOf(before: Place | undefined, after: Place | undefined): ExcerptLine[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  const has = (lines: typeof old, text: string): boolean => lines.some((line) => line.text.trim() === text.trim());
  const shown = (lines: typeof old, others: typeof old): typeof old => {
    const first = Math.max(
      0,
      lines.findIndex(({ text }) => !has(others, text)),
    );
    return lines.slice(first, first + EXCERPT_LINES);
  };
  return [
    ...shown(old, now).flatMap((line): ExcerptLine[] => (has(now, line.text) ? [] : [{ change: 'removed', ...line }])),
    ...shown(now, old).map((line): ExcerptLine => ({ change: has(old, line.text) ? 'same' : 'added', ...line })),
  ];
}

function linesOf(place: Place | undefined): { line: number; text: string }[] {
  if (!place) return [];
  const lines = linesByFile(place.file).slice(place.line - 1, Math.min(place.endLine, place.line + 50));
  return lines.map((text, index) => ({ line: place.line + index, text: text.slice(0, EXCERPT_COLUMNS) }));
}
