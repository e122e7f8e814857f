import { md } from '@pan/page';
import { describeFact, type Fact, type Reason, type Report } from '../report.ts';
import { clip, detailLines, MARKS, oneLine, placeOf, plain, shortlist, verdictOf } from './parts.ts';

const STATUSES: Record<Fact['status'], string> = {
  passed: '✅ passed',
  failed: '❌ failed',
  not_checked: '⚠️ not checked',
  not_applicable: '➖ not applicable',
};

/** GitHub-flavoured Markdown, for a pull request or a job summary. */
export function formatMarkdown(report: Report): string {
  const rows = Object.entries(report.facts).map(
    ([name, fact]) => `| ${text(name)} | ${STATUSES[fact.status]} | ${text(describeFact(fact))} |`,
  );
  return [
    `## ${verdictOf(report)}`,
    ['| Check | Result | Evidence |', '|---|---|---|', ...rows].join('\n'),
    ...section('Reasons', report.reasons),
    ...section('Warnings', report.warnings),
    ...section('Accepted by a person', report.accepted),
  ].join('\n\n');
}

function section(title: string, reasons: Reason[]): string[] {
  const { shown, more } = shortlist(reasons);
  return reasons.length === 0 ? [] : [`### ${title}`, ...shown.flatMap(blocks), ...more.map(text)];
}

function blocks(reason: Reason): string[] {
  const excerpt = reason.excerpt?.map(({ change, text: code }) => `${MARKS[change]} ${clip(oneLine(code))}`) ?? [];
  return [
    `**${text(reason.code)}** ${text(placeOf(reason))}<br>${text(reason.message)}`,
    ...fenced('diff', excerpt),
    ...fenced('text', detailLines(reason.detail)),
    `Next: ${text(reason.fix)}`,
  ];
}

function text(raw: string): string {
  return String(md`${plain(raw)}`);
}

function fenced(language: string, lines: string[]): string[] {
  const longest = Math.max(2, ...(lines.join('\n').match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  return lines.length === 0 ? [] : [[`${fence}${language}`, ...lines, fence].join('\n')];
}
