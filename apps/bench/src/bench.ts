import { isMet } from './aims/aim.ts';
import { measureEverything } from './everything.ts';
import { checkHistory } from './history/check-history.ts';
import { falseAlarms } from './history/false-alarms.ts';
import { staticSpeed } from './history/static-speed.ts';
import { type Options, readOptions, USAGE } from './options.ts';
import { markdown } from './report.ts';
import { print, run } from './script.ts';

const SUBCOMMANDS = new Map([
  ['false-alarms', falseAlarms],
  ['check-history', checkHistory],
  ['static-speed', staticSpeed],
]);

run(async () => {
  // Unlike a signal's default, this removes the scratch folders.
  process.once('SIGINT', () => process.exit(130));
  const [first = '', ...rest] = process.argv.slice(2);
  const subcommand = SUBCOMMANDS.get(first);
  const options = readOptions(subcommand ? rest : process.argv.slice(2));
  if (options.help) return print(USAGE);
  if (subcommand && options.paths.length === 0) throw new Error(`${first} needs a path.\n\n${USAGE}`);
  await (subcommand ?? everything)(options);
});

async function everything(options: Options): Promise<void> {
  const result = await measureEverything(options, (name) => process.stderr.write(`${name}\n`));
  const aims = result.aims.map((figure) => ({ ...figure, met: isMet(figure) }));
  print(options.json ? JSON.stringify({ ...result, aims }, null, 2) : markdown(result));
  if (result.failures.length > 0) process.exitCode = 1;
}
