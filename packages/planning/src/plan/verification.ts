import { parseDocument } from '../text/frontmatter.ts';

export interface Verification {
  file: string;
  /** The top-level `status`, as written. */
  status?: string;
  statusLine?: number;
  score?: string;
  /** What the verifier says of the tests. */
  testGate?: string;
  gaps: { truth: string; status?: string; reason?: string; line?: number }[];
  notChecked: string[];
  /** What only a person can check. */
  humanVerification: { test: string; expected?: string; line?: number }[];
}

export function parseVerification(text: string, file: string): Verification {
  const { fields } = parseDocument(text, file);
  const status = fields.get('status');
  return {
    file,
    status: status.text,
    statusLine: status.line,
    score: fields.get('score').text,
    testGate: fields.get('test_gate').text,
    gaps: fields.get('gaps').items.map((gap) => ({
      truth: gap.get('truth').text ?? gap.text ?? '',
      status: gap.get('status').text,
      reason: gap.get('reason').text,
      line: gap.line,
    })),
    notChecked: fields.get('not_checked').texts,
    humanVerification: fields.get('human_verification').items.map((check) => ({
      test: check.get('test').text ?? check.text ?? '',
      expected: check.get('expected').text,
      line: check.line,
    })),
  };
}
