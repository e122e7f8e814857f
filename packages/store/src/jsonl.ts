import fs from 'node:fs';

const NEWLINE = 0x0a;

export interface Jsonl {
  records: unknown[];
  /** Numbers of the lines that are not JSON, such as one torn by a crash. */
  damaged: number[];
}

export function parseJsonl(text: string): Jsonl {
  const parsed: Jsonl = { records: [], damaged: [] };
  for (const [index, untrimmed] of text.split('\n').entries()) {
    const line = untrimmed.trim();
    if (line === '') continue;
    try {
      parsed.records.push(JSON.parse(line));
    } catch {
      parsed.damaged.push(index + 1);
    }
  }
  return parsed;
}

/** Appends in a single write, so concurrent writers do not interleave, and never onto a torn last line. */
export async function appendJsonl(path: string, records: readonly unknown[]): Promise<void> {
  const file = await fs.promises.open(path, 'a+');
  try {
    const { size } = await file.stat();
    const last = Buffer.of(NEWLINE);
    if (size > 0) await file.read(last, 0, 1, size - 1);
    const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
    await file.write(last[0] === NEWLINE ? lines : `\n${lines}`);
    await file.datasync();
  } finally {
    await file.close();
  }
}
