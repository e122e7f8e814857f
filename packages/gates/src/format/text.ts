import { styleText } from 'node:util';
import { describeFact, type Fact, type Reason, type Report } from '../report.ts';
import { clip, detailLines, MARKS, oneLine, placeOf, shortlist, verdictOf } from './parts.ts';

export interface TextOptions {
  color?: boolean;
}

type Style = 'red' | 'green' | 'yellow' | 'dim' | 'bold';
type Paint = (style: Style, text: string) => string;

const FACT_MARKS: Record<Fact['status'], [mark: string, style: Style]> = {
  passed: ['✓', 'green'],
  failed: ['✗', 'red'],
  not_checked: ['?', 'yellow'],
  not_applicable: ['-', 'dim'],
};
const LINE_STYLES = { removed: 'red', added: 'green', same: 'dim' } as const;

function painter({ color = false }: TextOptions): Paint {
  return (style, text) => (color ? styleText(style, text, { validateStream: false }) : text);
}

/** Reasons on their own, as a terminal or an agent should get them. */
export function formatReasons(
  reasons: readonly Reason[],
  options: TextOptions & { asWarnings?: boolean } = {},
): string {
  const paint = painter(options);
  const title = ({ code }: Reason): string =>
    options.asWarnings ? paint('yellow', `warning ${code}`) : paint('red', `✗ ${code}`);
  const { shown, more } = shortlist(reasons);
  return [...shown.map((reason) => block(reason, title(reason), paint)), ...more].join('\n\n');
}

/** Warnings first and the verdict last, so that what matters most stays on the screen. */
export function formatText(report: Report, options: TextOptions): string {
  const paint = painter(options);
  const width = Math.max(...Object.keys(report.facts).map((name) => name.length));
  const facts = Object.entries(report.facts).map(([name, fact]) => {
    // With no plan, a fact may fail and only warn.
    const [mark, style] = report.ok && fact.status === 'failed' ? (['!', 'yellow'] as const) : FACT_MARKS[fact.status];
    const prefix = fact.status === 'not_checked' ? 'Not checked. ' : '';
    return `${paint(style, mark)} ${name.padEnd(width)}  ${prefix}${clip(oneLine(describeFact(fact)))}`;
  });
  const accepted = report.accepted.map((reason) =>
    paint('dim', oneLine(`accepted ${reason.code}  ${reason.test ?? placeOf(reason)}`)),
  );
  const base = paint('dim', report.base ? `(against ${report.base.slice(0, 7)})` : '(for the whole project)');
  return [
    accepted.join('\n'),
    formatReasons(report.warnings, { ...options, asWarnings: true }),
    formatReasons(report.reasons, options),
    facts.join('\n'),
    `${paint('bold', paint(report.ok ? 'green' : 'red', verdictOf(report)))} ${base}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function block(reason: Reason, title: string, paint: Paint): string {
  const { excerpt = [] } = reason;
  const width = String(Math.max(...excerpt.map(({ line }) => line))).length;
  const code = excerpt.map(({ change, line, text }) =>
    paint(LINE_STYLES[change], `  ${MARKS[change]} ${String(line).padStart(width)} │ ${clip(oneLine(text))}`.trimEnd()),
  );
  return [
    `${title}  ${paint('bold', oneLine(placeOf(reason)))}`.trimEnd(),
    `  ${oneLine(reason.message)}`,
    ...code,
    ...detailLines(reason.detail).map((line) => `    ${line}`),
    `  ${paint('bold', 'Next:')} ${oneLine(reason.fix)}`,
  ].join('\n');
}
