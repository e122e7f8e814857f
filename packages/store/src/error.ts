export interface PanErrorDetails {
  /** What the person or agent should do next. */
  fix: string;
  file?: string;
  line?: number;
  cause?: unknown;
}

/** An expected failure: bad usage or unreadable input. Anything else that is thrown is a bug. */
export class PanError extends Error {
  override readonly name = 'PanError';
  readonly code: string;
  readonly fix: string;
  readonly file: string | undefined;
  readonly line: number | undefined;

  constructor(code: string, message: string, { fix, file, line, cause }: PanErrorDetails) {
    super(message, { cause });
    this.code = code;
    this.fix = fix;
    this.file = file;
    this.line = line;
  }
}
