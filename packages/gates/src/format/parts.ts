import { stripVTControlCharacters } from 'node:util';
import { count } from '@pan/page/words';
import type { ExcerptLine, Reason, Report } from '../report.ts';

const MAX_PER_CODE = 10;
const MAX_DETAIL_LINES = 15;
const MAX_LINE_LENGTH = 200;

export function verdictOf({ ok, reasons, warnings, accepted }: Report): string {
  const counts = [
    reasons.length > 0 && count(reasons.length, 'reason'),
    warnings.length > 0 && count(warnings.length, 'warning'),
    accepted.length > 0 && `${accepted.length} accepted`,
  ].filter(Boolean);
  return `${ok ? 'Passed' : 'Refused'}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}`;
}

export function placeOf({ file, line }: Reason): string {
  return file === undefined ? '' : `${file}${line === undefined ? '' : `:${line}`}`;
}

/** The first few reasons of each code, and a sentence for each code that had more. */
export function shortlist(reasons: readonly Reason[]): { shown: Reason[]; more: string[] } {
  const totals = new Map<string, number>();
  const shown = reasons.filter(({ code }) => {
    const total = (totals.get(code) ?? 0) + 1;
    totals.set(code, total);
    return total <= MAX_PER_CODE;
  });
  const cut = [...totals].filter(([, total]) => total > MAX_PER_CODE);
  return {
    shown,
    more: cut.map(([code, total]) => `And ${total - MAX_PER_CODE} more of ${code}. With --json you get them all.`),
  };
}

export const MARKS: Record<ExcerptLine['change'], string> = { removed: '-', added: '+', same: ' ' };

export function detailLines(detail = ''): string[] {
  const lines = plain(detail)
    .trim()
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map(clip);
  return lines.length > MAX_DETAIL_LINES ? [...lines.slice(0, MAX_DETAIL_LINES), '…'] : lines;
}

export function clip(line: string): string {
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line;
}

/** Test names and output must not move the cursor or recolour the terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

export function oneLine(text: string): string {
  return plain(text).replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space));
}
