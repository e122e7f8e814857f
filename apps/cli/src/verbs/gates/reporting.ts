import type { Reason, Report, ReportFormat } from '@pan/gates/reporting';
import type { Argument, Flag } from '../../verb.ts';

export const PHASE = { phase: { summary: "The phase's number" } } as const satisfies Record<string, Argument>;

export const PHASE_FLAG = {
  phase: { type: 'string', value: 'N', summary: "The phase's number", required: true },
} as const satisfies Record<string, Flag>;

export const BASE = {
  base: { type: 'string', value: 'REV', summary: 'The change starts at the merge base with this revision' },
} as const satisfies Record<string, Flag>;

export const REPORT_FLAGS = {
  accept: {
    type: 'strings',
    value: 'TEST|PATH',
    summary: 'Accept the change to this test (file::name) or path',
    personOnly: true,
  },
  format: { type: 'string', choices: ['text', 'markdown', 'sarif', 'github'], summary: 'How to print the report' },
} as const satisfies Record<string, Flag>;

export function isOk({ ok }: { ok: boolean }): boolean {
  return ok;
}

export async function reportText(
  report: Report,
  { input, color }: { input: { format?: ReportFormat | undefined }; color: boolean },
): Promise<string> {
  const { formatReport } = await import('@pan/gates/reporting');
  return formatReport(report, input.format, { color });
}

/** Warnings, reasons and a closing line, for a result that is less than a whole report. */
export async function reasonsText(
  { reasons = [], warnings = [] }: { reasons?: Reason[]; warnings?: Reason[] },
  closing: string,
  color: boolean,
): Promise<string> {
  const { formatReasons } = await import('@pan/gates/reporting');
  return [formatReasons(warnings, { color, asWarnings: true }), formatReasons(reasons, { color }), closing]
    .filter(Boolean)
    .join('\n\n');
}
