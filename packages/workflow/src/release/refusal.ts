import type { Reason, Report } from '@pan/gates';

export interface Refused {
  ok: false;
  reasons: Reason[];
  warnings: Reason[];
  /** Empty if it never came to the gate. */
  facts: Report['facts'];
}

/** Ends a request or a confirmation before anything has changed. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly fix: string,
  ) {
    super(message);
  }
}

export async function unlessRefused<T>(work: () => Promise<T>): Promise<T | Refused> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { code, message, fix } = error;
    return { ok: false, reasons: [{ code, message, fix }], warnings: [], facts: {} };
  }
}
