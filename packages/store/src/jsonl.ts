import { promises } from 'node:fs';
import { concerning } from './io-failure.ts';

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

/** Appends all of the records or none. It is one write, so that writers do not interleave, and never onto a torn line. */
export async function appendJsonl(path: string, records: readonly unknown[]): Promise<void> {
  const file = await promises.open(path, 'a+');
  let written = 0;
  try {
    const { size } = await file.stat();
    const last = Buffer.of(NEWLINE);
    if (size > 0) await file.read(last, 0, 1, size - 1);
    const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
    const bytes = Buffer.from(last[0] === NEWLINE ? lines : `\n${lines}`);
    // A disk that fills up takes what fits, and only the next write fails.
    while (written < bytes.length) written += (await file.write(bytes, written)).bytesWritten;
    await file.datasync();
  } catch (error) {
    if (written > 0) await file.truncate((await file.stat()).size - written);
    throw concerning(path, error);
  } finally {
    await file.close();
  }
}
