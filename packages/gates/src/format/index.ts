import type { Report } from '../report.ts';
import { formatGithub } from './github.ts';
import { formatMarkdown } from './markdown.ts';
import { formatSarif } from './sarif.ts';
import { formatText, type TextOptions } from './text.ts';

const FORMATS = { text: formatText, markdown: formatMarkdown, sarif: formatSarif, github: formatGithub };

export type ReportFormat = keyof typeof FORMATS;

export function formatReport(report: Report, format: ReportFormat = 'text', options: TextOptions = {}): string {
  return FORMATS[format](report, options);
}
