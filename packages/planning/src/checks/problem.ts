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
