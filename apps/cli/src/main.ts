import { fstatSync } from 'node:fs';
import { writeAll } from './descriptors.ts';
import { run } from './run.ts';

/** Connects `run` to this process. */
export async function main(argv: string[]): Promise<void> {
  let controller: AbortController | undefined;
  // Made on first use, which a quick verb never comes to.
  const interrupt = (): AbortController => {
    controller ??= new AbortController();
    return controller;
  };
  // Long work stops its child processes and removes its scratch files before the process ends.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interrupt().abort());

  const [stdout, stderr] = [terminalAt(1), terminalAt(2)];
  let lost: Error | undefined;
  const err = printer(2, stderr, () => {});
  const exitCode = await run(argv, {
    cwd: '.',
    env: process.env,
    color: stdout?.hasColors() ?? false,
    get signal() {
      return interrupt().signal;
    },
    out: printer(1, stdout, (error) => {
      lost = error;
    }),
    err,
  });
  if (lost) err(`pan: The command ran, but its output could not be written (${lost.message}).`);
  process.exitCode = lost ? 2 : exitCode;
  // With nothing left to do, Node would take longer to wind down by itself.
  process.once('beforeExit', () => process.exit());
}

function terminalAt(descriptor: 1 | 2): NodeJS.WriteStream | undefined {
  if (!fstatSync(descriptor).isCharacterDevice()) return undefined;
  const stream = descriptor === 1 ? process.stdout : process.stderr;
  // A window that is closed ends the work through SIGHUP.
  return stream.isTTY ? stream.on('error', () => {}) : undefined;
}

/** A failure to print never stops work halfway. */
function printer(
  descriptor: number,
  terminal: NodeJS.WriteStream | undefined,
  onError: (error: Error) => void,
): (text: string) => void {
  return (text) => {
    try {
      if (terminal) terminal.write(`${text}\n`);
      else writeAll(descriptor, `${text}\n`);
    } catch (error) {
      onError(error as Error);
    }
  };
}
