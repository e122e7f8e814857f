import { isMet } from './aims/aim.ts';
import { corpusMutants } from './corpus-mutants.ts';
import { measureEverything } from './everything.ts';
import { checkHistory } from './history/check-history.ts';
import { falseAlarms } from './history/false-alarms.ts';
import { staticSpeed } from './history/static-speed.ts';
import { mutationSpeed } from './mutation/mutation-speed.ts';
import { type Options, readOptions, USAGE } from './options.ts';
import { markdown } from './report.ts';
import { print, run } from './script.ts';

const SUBCOMMANDS = new Map([
  ['false-alarms', falseAlarms],
  ['check-history', checkHistory],
  ['static-speed', staticSpeed],
  ['mutation-speed', mutationSpeed],
  ['corpus-mutants', corpusMutants],
]);

run(async () => {
  // Unlike a signal's default, an exit ends the running call and removes the scratch folders.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(130));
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
