import { fstatSync, writeSync } from 'node:fs';
import { run } from './run.ts';

/** Connects `run` to this process. */
export async function main(argv: string[]): Promise<void> {
  const interrupt = new AbortController();
  // Long work stops its child processes and removes its scratch files before the process ends.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interrupt.abort());
  process.exitCode = await run(argv, {
    cwd: process.cwd(),
    env: process.env,
    color: fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true && process.stdout.hasColors(),
    signal: interrupt.signal,
    out: printer(1, () => process.stdout),
    err: printer(2, () => process.stderr),
  });
}

/** Setting up a stream takes as long as a quick verb does, so one is used only for a terminal or a full pipe. */
function printer(descriptor: number, open: () => NodeJS.WriteStream): (text: string) => void {
  let stream: NodeJS.WriteStream | undefined;
  return (text) => {
    let rest = Buffer.from(`${text}\n`);
    try {
      if (!stream && !fstatSync(descriptor).isCharacterDevice()) rest = rest.subarray(writeSync(descriptor, rest));
    } catch {
      // The stream waits for a slow reader. One that has gone away, as `head` does, is no error.
    }
    if (rest.length === 0) return;
    stream ??= open().on('error', () => {});
    stream.write(rest);
  };
}
