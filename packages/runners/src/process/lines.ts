import type { Readable } from 'node:stream';

const MAX_LINE = 16 * 1024 * 1024;

/** Calls back with each line of a text stream. Unlike readline, it cuts a line that never ends. */
export function forEachLine(stream: Readable, onLine: (line: string) => void): void {
  let pending = '';
  stream.on('data', (chunk: string) => {
    const pieces = chunk.split('\n');
    for (const [index, piece] of pieces.entries()) {
      if (pending.length < MAX_LINE) pending += piece;
      if (index === pieces.length - 1) return;
      onLine(pending.endsWith('\r') ? pending.slice(0, -1) : pending);
      pending = '';
    }
  });
  stream.on('close', () => pending && onLine(pending));
}
