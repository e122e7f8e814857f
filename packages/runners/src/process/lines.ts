import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';

const MAX_LINE = 16 * 1024 * 1024;

/** Calls back with each line of a text stream, less its colours. Unlike readline, it cuts a line that never ends. */
export function forEachLine(stream: Readable, onLine: (line: string) => void): void {
  let pending = '';
  stream.on('data', (chunk: string) => {
    const pieces = chunk.split('\n');
    for (const [index, piece] of pieces.entries()) {
      if (pending.length < MAX_LINE) pending += piece;
      if (index === pieces.length - 1) return;
      onLine(plain(pending));
      pending = '';
    }
  });
  stream.on('close', () => pending && onLine(plain(pending)));
}

function plain(line: string): string {
  const text = line.endsWith('\r') ? line.slice(0, -1) : line;
  return text.includes('\x1b') ? stripVTControlCharacters(text) : text;
}
