import { readAll, writeAll } from '../descriptors.ts';
import { runHook } from './run.ts';

const MAX_PAYLOAD_BYTES = 32 * 2 ** 20;

/** Connects `runHook` to this process. */
export async function main(args: string[]): Promise<void> {
  const [, program = ''] = process.argv;
  const { stdout, stderr, exitCode } = await runHook(args, {
    cwd: '.',
    env: process.env,
    readInput: () => readAll(0, MAX_PAYLOAD_BYTES),
    pan: program.endsWith('pan-hook.cjs') ? program.replace(/-hook\.cjs$/, '.cjs') : undefined,
  });
  try {
    if (stdout) writeAll(1, stdout);
    if (stderr) writeAll(2, stderr);
  } finally {
    // Also when nobody takes the answer. Node would take longer to wind down by itself.
    process.exit(exitCode);
  }
}
