import { join } from 'node:path';
import { parseArguments } from '../../scripts/arguments.ts';
import type { Job, Wanted } from '../runner.ts';
import { hasDoctests, hasTests, type Module } from './modules.ts';
import { CargoOutput } from './output.ts';
import { listTargets, SELECTS_PACKAGES, SELECTS_TARGETS, type Target } from './targets.ts';

const TAKES_VALUE =
  '-p --package --exclude --bin --test --example --bench -F --features -j --jobs --profile --target --target-dir --manifest-path --message-format --color --config -Z'.split(
    ' ',
  );
// Each of these changes or muddles the text that results are read from.
const REPLACED = [
  '-q',
  '--quiet',
  '-v',
  '-vv',
  '--verbose',
  '--message-format',
  '--color',
  '--no-fail-fast',
  '--nocapture',
  '--no-capture',
  '--format',
];

export async function run(job: Job): Promise<number | null> {
  const { argv, only, root, report } = job;
  const verb = argv.findIndex((word) => /^t(?:est)?$/.test(word));
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const cargo = argv.slice(0, verb).filter((word) => !REPLACED.includes(word));
  const args = parseArguments(argv.slice(verb + 1, end), TAKES_VALUE);
  const listed = await listTargets(job, cargo, args);
  if (!listed) return 1;

  const test = async (
    flags: string[],
    filters: string[],
  ): Promise<{ output: CargoOutput; exitCode: number | null }> => {
    const output = new CargoOutput();
    const command = [
      ...cargo,
      'test',
      '--no-fail-fast',
      '--message-format=json',
      '--color=never',
      '--config=term.quiet=false',
      '--config=term.verbose=false',
      ...without(flags, REPLACED),
    ];
    const forBinary = [...args.operands, ...without(argv.slice(end + 1), REPLACED)];
    const exitCode = await job.exec([...command, '--', ...(forBinary.length > 0 ? forBinary : filters)], (line) =>
      output.read(line),
    );
    output.report(report, listed.home);
    if (output.isBuilt || output.errors.size > 0) report.heard++;
    return { output, exitCode };
  };

  const whole = only ? undefined : await test(args.flags, []);
  if (whole && (whole.output.isBuilt || whole.output.errors.size === 0)) return whole.exitCode;

  // One at a time, so that a target that does not compile stops no other.
  const common = without(args.flags, [...SELECTS_PACKAGES, ...SELECTS_TARGETS]);
  const targets = listed.targets.map((target) => ({ target, modules: wantedModules(target, root, only) }));
  let exitCode = whole?.exitCode ?? 0;
  if (targets.every(({ modules }) => modules.length === 0)) report.heard++;
  for (const { target, modules } of targets.filter((one) => one.modules.length > 0)) {
    const isNarrow = only && !target.flags.includes('--doc') && modules.every(({ path }) => path.length > 0);
    const filters = isNarrow ? modules.map(({ path }) => `${path.join('::')}::`) : [];
    const result = await test([...common, '--package', target.packageName, ...target.flags], filters);
    const { isBuilt, errors, positions } = result.output;
    if (!isBuilt && errors.size === 0) continue;
    exitCode ||= result.exitCode ?? 1;
    const failed = isBuilt
      ? []
      : modules.filter(({ file }) => !report.loadFailures.some((one) => join(root, one.file) === file));
    for (const { file } of failed)
      report.loadFailure(file, 'compile', [...errors].join(''), [...positions].join('\n'), listed.home);
  }
  return exitCode;
}

/** The target's files that hold tests and were asked for. A macro can hide tests, so an integration test always counts. */
function wantedModules({ flags, modules }: Target, root: string, only: readonly Wanted[] | undefined): Module[] {
  const isDocs = flags.includes('--doc');
  const fits = (one: Wanted): boolean => !('titles' in one) || /^doctest \d+$/.test(one.titles.at(-1) ?? '') === isDocs;
  const holdsTests = (module: Module): boolean =>
    isDocs
      ? hasDoctests(module)
      : hasTests(module) ||
        module.text.includes('#[cfg(test)]') ||
        (Boolean(flags[0]?.startsWith('--test=')) && (only !== undefined || module.path.length === 0));
  return modules.filter(
    (module) => holdsTests(module) && (only?.some((one) => join(root, one.file) === module.file && fits(one)) ?? true),
  );
}

function without(words: readonly string[], flags: string[]): string[] {
  const isValue = (before = ''): boolean => flags.includes(before) && [...TAKES_VALUE, '--format'].includes(before);
  return words.filter((word, at) => !flags.includes(word.replace(/=.*/s, '')) && !isValue(words[at - 1]));
}
