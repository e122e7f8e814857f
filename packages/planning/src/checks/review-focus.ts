import { parsePlan } from '../plan/plan.ts';
import { findHeading, type Line, linesUnder, outline } from '../text/outline.ts';
import { itemsIn, plain } from '../text/syntax.ts';
import { tablesIn } from '../text/table.ts';
import type { Source } from './decisions.ts';
import { error, type Problem } from './problem.ts';

const MOST = 5;
const SHAPE = '"- <input or failure> — Task 2, test `file::name`"';

/** A plan names up to five risks for the reviewer, each pinned to a task and a test, or says why it has none. */
export function checkReviewFocus({ file, text }: Source): Problem[] {
  const { heading, body } = sectionIn({ file, text });
  const fix = `List each risk as ${SHAPE}, or write "None — <why>".`;
  if (!heading) return [error('review_focus_missing', { message: 'The plan has no Review Focus section.', fix, file })];
  const at = { fix, file, line: heading.number };

  const none = /^[-*_\s]*none[*_]*(?:\.?$|\s?[—–:.,-]+(.*))/i.exec(plain(body.find((line) => line.text)?.text ?? ''));
  if (none)
    return /\p{L}/u.test(none[1] ?? '')
      ? []
      : [error('review_focus_unexplained', { message: 'Review Focus says None and gives no reason.', ...at })];

  const risks = risksIn(body);
  if (risks.length === 0) return [error('review_focus_missing', { message: 'Review Focus is empty.', ...at })];
  const taskCount = parsePlan(text, file).tasks.length;
  const faults = risks.flatMap(({ text: risk, line }) => {
    const fault = pinFault(risk, taskCount);
    return fault ? [error('review_focus_unpinned', { message: `This risk ${fault}.`, fix, file, line })] : [];
  });
  if (risks.length <= MOST) return faults;
  return [
    error('review_focus_too_long', {
      ...at,
      message: `Review Focus lists ${risks.length} risks.`,
      fix: `Keep the ${MOST} that matter most.`,
    }),
    ...faults,
  ];
}

/** The risks that a plan names for the reviewer. */
export function reviewFocusOf(plan: Source): string[] {
  return risksIn(sectionIn(plan).body).map(({ text }) => text);
}

function sectionIn({ file, text }: Source): { heading: Line | undefined; body: Line[] } {
  const lines = outline(text, file);
  const heading = findHeading(lines, /^review focus/i);
  const section = heading ? linesUnder(lines, heading) : [];
  const end = section.findIndex((line) => /^<\/?[a-z_]+>/.test(line.text));
  return { heading, body: end < 0 ? section : section.slice(0, end) };
}

function risksIn(body: Line[]): { text: string; line: number }[] {
  return [
    ...itemsIn(body).reduce<{ text: string; line: number; indent: number }[]>((top, item) => {
      const parent = top.at(-1);
      if (parent && item.indent > parent.indent) parent.text += ` ${item.text}`;
      else top.push(item);
      return top;
    }, []),
    ...tablesIn(body).flatMap(({ headers, rows }) =>
      rows.map(({ cells, line }) => ({
        line,
        text: cells.map((cell, column) => (/^-?$/.test(cell) ? '' : `${headers[column]}: ${cell}`)).join(', '),
      })),
    ),
  ];
}

function pinFault(risk: string, taskCount: number): string | undefined {
  const task = /\btask[:\s#*]*(\d+)/i.exec(risk)?.[1];
  if (task === undefined) return 'names no task';
  if (Number(task) < 1 || Number(task) > taskCount) return `names task ${task}, and the plan has ${taskCount}`;
  return /\S::\S|\btest\b[:*\s]*[`"']\S|\btest\**:\s*\S|[._/](test|spec)s?[./]|\btest_\w/i.test(risk)
    ? undefined
    : 'names no test';
}
