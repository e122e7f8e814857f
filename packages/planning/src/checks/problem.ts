import type { PanError } from '@pan/store';

export interface Problem {
  code: string;
  /** An error makes the thing checked unsound. A warning never stops work. */
  severity: 'error' | 'warning';
  message: string;
  fix: string;
  file: string;
  line?: number;
}

type Finding = Omit<Problem, 'code' | 'severity'>;

export function error(code: string, finding: Finding): Problem {
  return { code, severity: 'error', ...finding };
}

export function warning(code: string, finding: Finding): Problem {
  return { code, severity: 'warning', ...finding };
}

/** A file that could not be read, as a problem to report. */
export function unreadable({ file, error: cause }: { file: string; error: PanError }): Problem {
  return error(cause.code, { message: cause.message, fix: cause.fix, file: cause.file ?? file, line: cause.line });
}
