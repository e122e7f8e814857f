import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { compareVerdicts, readMutants, type Tried } from './mutation/reports.ts';
import { writeSmallLibrary } from './mutation/small-library.ts';
import { copyProject, makeChange, type Times, timed } from './mutation/stage.ts';
import { print, run } from './script.ts';

const PAN = fileURLToPath(new URL('../../cli/dist/pan.cjs', import.meta.url));
const USAGE =
  'Usage: mutation-speed --stryker DIR [PROJECT FILE[:FROM-TO]...] | --suite COMMAND PROJECT FILE[:FROM-TO]...';

run(async () => {
  const options = { stryker: { type: 'string' }, suite: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  const [project, ...named] = positionals;
  if (project ? named.length === 0 || !(values.stryker ?? values.suite) : !values.stryker) throw new Error(USAGE);
  const folder = mkdtempSync(join(tmpdir(), 'pan-bench-'));
  try {
    const root = join(folder, 'project');
    if (project) copyProject(resolve(project), root);
    const lines = project ? named : writeSmallLibrary(root, resolve(values.stryker ?? '', 'node_modules'));
    makeChange(root, lines);

    const report = join(folder, 'pan.json');
    const times = timed(root, [process.execPath, PAN, 'verify', 'mutate', '--budget', '86400', '--report', report]);
    const ours = readMutants(readFileSync(report, 'utf8'));
    const rate = rateOf('PAN', ours, times);
    if (values.stryker) besideStryker(resolve(values.stryker), root, lines, ours, rate);
    if (values.suite) {
      const [, plain = times] = [1, 2, 3]
        .map(() => timed(root, ['sh', '-c', values.suite ?? '']))
        .sort((a, b) => a.cpu - b.cpu);
      print(`One plain run: ${plain.wall.toFixed(2)} s wall, ${plain.cpu.toFixed(2)} s CPU`);
      printRatio('one plain run for each mutant', rate, { wall: 1 / plain.wall, cpu: 1 / plain.cpu });
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});

function besideStryker(installed: string, root: string, lines: string[], ours: Tried[], rate: Times): void {
  const own = (path: string): string => join(installed, 'node_modules', '@stryker-mutator', path);
  const [config, report] = [join(root, '..', 'stryker.json'), join(root, '..', 'stryker-report.json')];
  const settings = {
    testRunner: 'vitest',
    plugins: [own('vitest-runner/dist/src/index.js')],
    mutate: lines,
    concurrency: availableParallelism(),
    reporters: ['json'],
    jsonReporter: { fileName: report },
  };
  writeFileSync(config, JSON.stringify(settings));
  const times = timed(root, [process.execPath, own('core/bin/stryker.js'), 'run', config]);
  const theirs = readMutants(readFileSync(report, 'utf8'));
  printRatio('Stryker', rate, rateOf('Stryker', theirs, times));
  const { shared, differing } = compareVerdicts(ours, theirs);
  print(`Both made ${shared} mutants, and agree on ${shared - differing.length}.`);
  for (const line of differing) print(`  ${line}`);
}

/** Mutants that no test reaches cost neither tool anything, so they do not count. */
function rateOf(tool: string, mutants: Tried[], { wall, cpu }: Times): Times {
  const tried = mutants.filter(({ verdict }) => verdict === 'noticed' || verdict === 'Survived').length;
  const survived = mutants.filter(({ verdict }) => verdict === 'Survived').length;
  const counts = `${mutants.length} mutants, ${tried} tried, ${survived} survived`;
  print(
    `${tool}: ${counts}; ${wall.toFixed(1)} s wall, ${cpu.toFixed(1)} s CPU; ${(tried / wall).toFixed(1)} a second`,
  );
  return { wall: tried / wall, cpu: tried / cpu };
}

function printRatio(peer: string, ours: Times, theirs: Times): void {
  print(
    `Against ${peer}: ${(ours.wall / theirs.wall).toFixed(1)} times by wall time, ${(ours.cpu / theirs.cpu).toFixed(1)} by CPU time`,
  );
}
