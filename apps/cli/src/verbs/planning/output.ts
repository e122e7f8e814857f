import { count } from '@pan/page/words';
import type { Problem } from '@pan/planning';
import { reasonsText } from '../gates/reporting.ts';

export interface Checked {
  ok: boolean;
  reasons: Problem[];
  warnings: Problem[];
}

export function checked(problems: readonly Problem[]): Checked {
  const reasons = problems.filter(({ severity }) => severity === 'error');
  return { ok: reasons.length === 0, reasons, warnings: problems.filter(({ severity }) => severity === 'warning') };
}

export function checkedText(result: Checked, { color }: { color: boolean }): Promise<string> {
  const counts = `${count(result.reasons, 'error')}, ${count(result.warnings, 'warning')}`;
  return reasonsText(result, `${result.ok ? 'Holds' : 'Does not hold'}: ${counts}.`, color);
}

/** What every verb that checks planning files has in common. */
export const CHECK = { readOnly: true, holds: ({ ok }: Checked): boolean => ok, text: checkedText } as const;

export function changedText({ changed }: { changed: readonly string[] }): string {
  return changed.length === 0
    ? 'Nothing changed.'
    : `Changed ${changed.length > 3 ? count(changed, 'path') : changed.join(', ')}.`;
}
