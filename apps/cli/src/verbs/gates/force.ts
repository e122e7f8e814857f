import type { Reason, Report } from '@pan/gates';
import { PanError } from '@pan/store';
import type { Flag } from '../../verb.ts';
import { reportText } from './reporting.ts';

export const FORCE_FLAGS = {
  force: { type: 'boolean', summary: 'Go ahead even if the gate refuses. This is recorded', personOnly: true },
  reason: { type: 'string', value: 'TEXT', summary: 'Why you are forcing it' },
} as const satisfies Record<string, Flag>;

export function reasonToForce(force: boolean | undefined, reason: string | undefined): string | undefined {
  if (force) return reason ?? '';
  if (reason === undefined) return undefined;
  throw new PanError('usage', '--reason goes with --force.', { fix: 'Add --force, or leave --reason out.' });
}

/** The gate's own report, with whatever a person overruled still in it. */
export function forcedText(result: Report & { overridden?: Reason[] }, color: boolean): Promise<string> {
  const reasons = result.overridden ?? result.reasons;
  return reportText({ ...result, ok: reasons.length === 0, reasons }, { input: {}, color });
}
