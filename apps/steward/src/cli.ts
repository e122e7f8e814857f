import { parseArgs } from 'node:util';
import { asPanError, PanError } from '@pan/store';
import { checkCommand } from './commands/check.ts';
import type { Call, Command } from './commands/command.ts';
import { evolveCommand } from './commands/evolve.ts';
import { reportCommand } from './commands/report.ts';
import { runCommand } from './commands/run.ts';
import { stopCommand } from './commands/stop.ts';
import { suggestCommand } from './commands/suggest.ts';
import { watchCommand } from './commands/watch.ts';
import { openEstate } from './estate.ts';

const COMMANDS = [watchCommand, suggestCommand, runCommand, checkCommand, stopCommand, evolveCommand, reportCommand];
const COMMON = '[--repo DIR] [--home DIR] [--json]';
const HELP = [
  ...COMMANDS.map(({ usage, summary }) => `steward ${usage}\n  ${summary}.`),
  `\nEach takes ${COMMON}.`,
].join('\n');
/** Nothing is wrong with the call: the steward may not work now. */
const REFUSALS = ['stopped', 'monthly_cap', 'lane_locked'];
const INTERRUPTED = 130;

export interface Answer {
  exitCode: 0 | 1 | 2 | typeof INTERRUPTED;
  stdout?: string;
  stderr?: string;
}

export async function steward(argv: readonly string[], context: Pick<Call, 'signal' | 'progress'>): Promise<Answer> {
  const [name, ...args] = argv;
  if (name === undefined || argv.includes('--help')) return { exitCode: 0, stdout: HELP };
  const isJson = args.includes('--json');
  const ending = (exitCode: 0 | 1 | 2): Answer['exitCode'] => (context.signal.aborted ? INTERRUPTED : exitCode);
  try {
    const command = COMMANDS.find(({ usage }) => usage.split(' ')[0] === name);
    if (!command) throw new PanError('usage', `There is no command ${name}.`, { fix: 'See `steward --help`.' });
    const { argument, flags } = parse(command, args);
    const estate = await openEstate(flags.repo ?? '.', flags.home);
    const { ok, data, text } = await command.run({ ...context, estate, argument, flags });
    return { exitCode: ending(ok ? 0 : 1), stdout: isJson ? JSON.stringify({ ok, ...data }, null, 2) : text.trimEnd() };
  } catch (thrown) {
    const { code, message, fix } = asPanError(thrown, context.signal);
    const said = isJson
      ? { stdout: JSON.stringify({ ok: false, error: { code, message, fix } }) }
      : { stderr: `${message}\n${fix}` };
    return { exitCode: ending(REFUSALS.includes(code) ? 1 : 2), ...said };
  }
}

function parse({ usage }: Command, args: string[]): Pick<Call, 'argument' | 'flags'> {
  const declared = [...`${usage} ${COMMON}`.matchAll(/--([a-z-]+)( [A-Z]+)?/g)];
  const options = Object.fromEntries(declared.map(([, flag, value]) => [flag, { type: value ? 'string' : 'boolean' }]));
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const wanted = usage.match(/<\w+>/g) ?? [];
    if (positionals.length !== wanted.length)
      throw new Error(`It takes ${wanted[0] ? `one ${wanted[0]}` : 'only flags'}.`);
    const flags = Object.entries(values).map(([flag, value]) => [flag, value === true ? '' : value]);
    return { argument: positionals[0] ?? '', flags: Object.fromEntries(flags) };
  } catch (error) {
    throw new PanError('usage', (error as Error).message, { fix: `steward ${usage}` });
  }
}
