import { randomInt } from 'node:crypto';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { wholeNumber } from '@pan/store';
import type { Setting } from './aims/aim.ts';
import { peersAt } from './peers/find.ts';

export const USAGE = `Usage: npm run bench -- [PEER...] [--only PATTERN] [--runs N] [--seed N] [--cpu] [--json]

  PEER            Where pan-wizard, gsd-core or Stryker is installed. Also --peer, --pan-wizard, --gsd-core, --stryker
  --only PATTERN  Only the cases, kinds and aims whose names match this regular expression
  --runs N        Time each so many times (default: as its speed allows)
  --seed N        Decides the generated inputs (default: a new one)
  --cpu           Go by CPU time, which other work on the machine disturbs less than wall time
  --json          Print the result as JSON

On projects that you name:

  npm run bench -- false-alarms REPOSITORY... [--commits N] [--warnings]
  npm run bench -- check-history REPOSITORY... [--commits N] [--warnings]
  npm run bench -- static-speed REPOSITORY... [--files N] [--runs N] [--cpu]
  npm run bench -- mutation-speed PROJECT FILE[:FROM-TO]... (--stryker DIR | --suite COMMAND) [--runs N] [--cpu]
  npm run bench -- corpus-mutants CORPUS`;

const [FLAG, TEXT, PATHS] = [{ type: 'boolean' }, { type: 'string' }, { type: 'string', multiple: true }] as const;
const FLAGS = {
  ...{ peer: PATHS, 'pan-wizard': PATHS, 'gsd-core': PATHS, stryker: PATHS },
  ...{ only: TEXT, runs: TEXT, seed: TEXT, commits: TEXT, files: TEXT, suite: TEXT },
  ...{ cpu: FLAG, json: FLAG, warnings: FLAG, help: FLAG },
};

export interface Options extends Setting {
  /** Those that are not flags, as they were typed and as paths. */
  words: string[];
  paths: string[];
  suite: string | undefined;
  only: RegExp;
  commits: number | undefined;
  files: number | undefined;
  json: boolean;
  warnings: boolean;
  help: boolean;
}

export function readOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const number = (flag: 'runs' | 'seed' | 'commits' | 'files', min = 1): number | undefined =>
    values[flag] === undefined ? undefined : wholeNumber(`--${flag}`, Number(values[flag]), { min });
  const runs = number('runs');
  const { peer = [], 'pan-wizard': wizard = [], 'gsd-core': gsd = [], stryker = [] } = values;
  const { json = false, warnings = false, help = false } = values;
  return {
    words: positionals,
    suite: values.suite,
    paths: positionals.map(asTyped),
    peers: [...peer, ...wizard, ...gsd, ...stryker].map(asTyped).flatMap(peersAt),
    only: new RegExp(values.only ?? '', 'i'),
    seed: number('seed', 0) ?? randomInt(1_000_000),
    clock: values.cpu ? 'cpu' : 'wall',
    effort: (usual) => (runs ? { runs, ms: Number.POSITIVE_INFINITY } : usual),
    commits: number('commits'),
    files: number('files'),
    json,
    warnings,
    help,
  };
}

/** npm runs a script in the package's folder, and says where the user was. */
function asTyped(path: string): string {
  return resolve(process.env.INIT_CWD ?? '.', path);
}
