import { count, placeOf } from '@pan/page/words';
import type { Problem } from '@pan/planning';

export interface Checked {
  ok: boolean;
  reasons: Problem[];
  warnings: Problem[];
}

export function checked(problems: readonly Problem[]): Checked {
  const reasons = problems.filter(({ severity }) => severity === 'error');
  return { ok: reasons.length === 0, reasons, warnings: problems.filter(({ severity }) => severity === 'warning') };
}

export function checkedText({ ok, reasons, warnings }: Checked): string {
  const lines = [...reasons, ...warnings].map(
    ({ severity, file, line, message, code, fix }) =>
      `${placeOf({ file, line })}: ${severity}: ${message} [${code}]\n  ${fix}`,
  );
  return [
    ...lines,
    `${ok ? 'Holds' : 'Does not hold'}: ${count(reasons, 'error')}, ${count(warnings, 'warning')}.`,
  ].join('\n');
}

/** What every verb that checks planning files has in common. */
export const CHECK = { readOnly: true, holds: ({ ok }: Checked): boolean => ok, text: checkedText } as const;

export function changedText({ changed }: { changed: readonly string[] }): string {
  return changed.length === 0
    ? 'Nothing changed.'
    : `Changed ${changed.length > 3 ? count(changed, 'path') : changed.join(', ')}.`;
}
