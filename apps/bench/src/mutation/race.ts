import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Folder } from '@pan/harness';
import { shellWord } from '@pan/page/words';
import type { Figure, Setting } from '../aims/aim.ts';
import { inTurns } from '../measure/samples.ts';
import { succeeding, type Times } from '../measure/shell.ts';
import type { Peer } from '../peers/find.ts';
import { PROGRAMS } from '../programs.ts';
import { compareVerdicts, readMutants, triedOf } from './reports.ts';

export interface Race {
  /** What the figures call the project. */
  name: string;
  /** A copy with no `.git`, alone in a scratch folder. */
  project: Folder;
  /** Each is `file` or `file:from-to`. */
  lines: readonly string[];
  /** How many times as fast PAN has to be. */
  limit: number;
}

const ONCE = { runs: 1, ms: 0 };
const MUTATE = 'pan verify mutate --budget 86400 --report ../pan.json';

/** Mutants a second on the same lines and cores, and whether the verdicts agree. */
export async function besideStryker(race: Race, stryker: Peer, { clock, effort }: Setting): Promise<Figure[]> {
  const { name, project, lines, limit } = race;
  const settings = {
    testRunner: 'vitest',
    plugins: [join(stryker.folder, '../vitest-runner/dist/src/index.js')],
    mutate: lines,
    concurrency: availableParallelism(),
    reporters: ['json'],
    jsonReporter: { fileName: project.path('../stryker-report.json') },
  };
  makeChange(project.write({ '../stryker.json': JSON.stringify(settings) }), lines);
  const peer = `node ${shellWord(join(stryker.folder, 'bin/stryker.js'))} run ../stryker.json`;
  const times = await inTurns({ pan: running(MUTATE, project), peer: running(peer, project) }, effort(ONCE));

  const [ours, theirs] = [
    readMutants(project.read('../pan.json')),
    readMutants(project.read('../stryker-report.json')),
  ];
  const [ourRate, theirRate] = [triedOf(ours) / times.pan[clock], triedOf(theirs) / times.peer[clock]];
  const rates = `${(1000 * ourRate).toFixed(1)} and ${(1000 * theirRate).toFixed(1)}`;
  const { shared, differing } = compareVerdicts(ours, theirs);
  const verdicts = [`Verdicts that differ from Stryker's, of the ${shared} mutants that both make`, ...differing].join(
    '; ',
  );
  return [
    {
      what: `Mutants a second on ${name}, against Stryker (${rates})`,
      value: ourRate / theirRate,
      unit: '×',
      bound: 'at least',
      limit,
    },
    { what: verdicts, value: differing.length, unit: '', bound: 'at most', limit: 0 },
  ];
}

export async function besideSuite(race: Race, suite: string, { clock, effort }: Setting): Promise<Figure[]> {
  const { name, project, lines, limit } = race;
  makeChange(project, lines);
  const { plain } = await inTurns({ plain: running(suite, project) }, effort({ runs: 3, ms: 10_000 }));
  const { pan } = await inTurns({ pan: running(MUTATE, project) }, effort(ONCE));
  const tried = triedOf(readMutants(project.read('../pan.json')));
  const what = `${tried} mutants of ${name}, against one plain run of the suite for each`;
  return [{ what, value: (tried * plain[clock]) / pan[clock], unit: '×', bound: 'at least', limit }];
}

/** With the user's own environment, which their project's tools may need. */
function running(line: string, { root }: Folder): () => Promise<Times> {
  return () => succeeding({ line, patienceMs: 86_400_000 }, { cwd: root, env: process.env, programs: PROGRAMS });
}

/** Commits the project without the named lines, so that they are its change. */
function makeChange(project: Folder, lines: readonly string[]): void {
  const originals = lines.map((named) => {
    const [, file = '', from = 1, to = Infinity] = /^(.*?)(?::(\d+)-(\d+))?$/.exec(named) ?? [];
    const text = project.read(file);
    const isNamed = (index: number): boolean => index + 1 >= Number(from) && index + 1 <= Number(to);
    const older = text.split('\n').map((line, index) => (isNamed(index) ? '?' : line));
    project.write({ [file]: older.join('\n') });
    return { [file]: text };
  });
  project.git('init', '--quiet');
  project.git('add', '--all');
  project.git('-c', 'user.name=Bench', '-c', 'user.email=', 'commit', '--quiet', '--no-gpg-sign', '--message=Start');
  for (const original of originals.toReversed()) project.write(original);
}
