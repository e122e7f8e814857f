import { run } from './run.ts';

/** Connects `run` to this process. */
export async function main(argv: string[]): Promise<void> {
  const interrupt = new AbortController();
  // Long work stops its child processes and removes its scratch files before the process ends.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interrupt.abort());
  const print = (stream: NodeJS.WriteStream, text: string): void => {
    // A reader that has gone away, as `head` does, is no error.
    if (stream.listenerCount('error') === 0) stream.on('error', () => {});
    stream.write(`${text}\n`);
  };
  process.exitCode = await run(argv, {
    cwd: process.cwd(),
    env: process.env,
    color: process.stdout.isTTY === true && process.stdout.hasColors(),
    signal: interrupt.signal,
    out: (text) => print(process.stdout, text),
    err: (text) => print(process.stderr, text),
  });
}
