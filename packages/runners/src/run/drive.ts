import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { runners } from '../runners/index.ts';
import { programName } from '../scripts/programs.ts';
import { quote } from '../scripts/shell.ts';
import type { RunContext } from './context.ts';
import type { Invocation } from './relay.ts';

/** Hands a command to its runner's driver. Undefined if it starts no runner that has one. */
export function drive(
  { argv, cwd, env }: Invocation,
  { root, only, session, channel, report }: RunContext,
): Promise<number | null> | undefined {
  const runner = runners.find(({ starts }) => starts([programName(argv[0] ?? ''), ...argv.slice(1)]));
  if (!runner?.driver) return undefined;
  const wanted = only?.filter(({ file }) => runner.files.test(file));
  if (wanted?.length === 0) {
    report.heard++;
    return Promise.resolve(0);
  }
  return runner.driver.run({
    root,
    cwd,
    argv,
    report,
    only: wanted,
    temp: mkdtempSync(join(channel.folder, 'job-')),
    async exec(words, read) {
      const onLine = (line: string): void => {
        const shown = read(line);
        if (shown !== undefined) session.show(`${shown}\n`);
      };
      return (await session.run(`${words.map(quote).join(' ')} 2>&1`, { cwd, env, onLine })).exitCode;
    },
  });
}
