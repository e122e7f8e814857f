import { demand, demandFields, LIST, OBJECT, oneOf } from '../arguments.ts';
import type { Report } from '../report.ts';
import { formatGithub } from './github.ts';
import { formatMarkdown } from './markdown.ts';
import { formatSarif } from './sarif.ts';
import { formatText, type TextOptions } from './text.ts';

const FORMATS = { text: formatText, markdown: formatMarkdown, sarif: formatSarif, github: formatGithub };

export type ReportFormat = keyof typeof FORMATS;

export function formatReport(report: Report, format: ReportFormat = 'text', options: TextOptions = {}): string {
  demandFields('a report', report, { facts: OBJECT, reasons: LIST, warnings: LIST, accepted: LIST });
  demand('the format', format, oneOf(Object.keys(FORMATS)));
  return FORMATS[format](report, options);
}
