// A host starts this for every tool call, so it sets up no streams.
import { readSync, writeSync } from 'node:fs';
import { runHook } from './run.ts';

/** Connects `runHook` to this process. */
export async function main(args: string[]): Promise<void> {
  const pan = process.argv[1]?.endsWith('pan-hook.cjs') ? process.argv[1].replace(/-hook\.cjs$/, '.cjs') : undefined;
  const { stdout, stderr, exitCode } = await runHook(args, { cwd: process.cwd(), env: process.env, readInput, pan });
  if (stdout) writeSync(1, stdout);
  if (stderr) writeSync(2, stderr);
  // All is written, and Node takes longer to wind down by itself.
  process.exit(exitCode);
}

function readInput(): string {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    try {
      const length = readSync(0, chunk);
      if (length === 0) return Buffer.concat(chunks).toString();
      chunks.push(chunk.subarray(0, length));
    } catch (error) {
      // A host may hand over a pipe that does not block, before it has written to it.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
