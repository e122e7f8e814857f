import { resolve } from 'node:path';
import type { RunLog, Score } from '@pan/harness';
import { PanError, readText } from '@pan/store';
import { defineVerb, type Verb, type VerbContext } from '../../verb.ts';
import { REPORT_FLAGS, RUN_FLAGS } from './flags.ts';
import { usage } from './model.ts';
import { rules } from './rules.ts';
import { reported, rootOf, runFiles } from './running.ts';

const scored = {
  holds: ({ ok }: Score): boolean => ok,
  text: async (score: Score): Promise<string> => (await import('@pan/harness')).renderReport(score),
};

const run = defineVerb({
  name: 'harness run',
  summary: 'Run scenarios and their controls, against a script, a recording or a real model',
  args: {
    files: { arity: 'rest', summary: 'Modules that export scenarios, or folders of *.scenario.mjs (default: here)' },
  },
  flags: RUN_FLAGS,
  run: (input, context) => runFiles(input.files, input, context),
  ...scored,
});

const report = defineVerb({
  name: 'harness report',
  summary: 'Score a stored run again',
  args: { run: { arity: 'optional', summary: "A log file, or the start of a run's id (default: the last run)" } },
  flags: {
    history: { type: 'boolean', summary: 'Count in earlier runs of the same scenarios and product' },
    ...REPORT_FLAGS,
  },
  async run(input, context) {
    const { readLedger, withHistory } = await import('@pan/harness');
    const log = await logNamed(input.run, context);
    return reported(input.history ? withHistory(log, await readLedger(rootOf(context.cwd))) : log, input, context);
  },
  ...scored,
});

const compare = defineVerb({
  name: 'harness compare',
  summary: 'Compare in pairs: a new prompt with the current one and none, the product with the bare host, or two runs',
  args: { files: { arity: 'rest', summary: 'Scenario files, or two stored runs, the earlier first' } },
  flags: {
    prompt: { type: 'string', value: 'PATH', summary: "One of the product's prompts, such as agents/pan-verifier.md" },
    candidate: { type: 'string', value: 'FILE', summary: 'The new text for --prompt' },
    bare: { type: 'boolean', summary: 'Compare with the host alone' },
    ...RUN_FLAGS,
  },
  async run({ files, prompt, candidate, bare, ...input }, context) {
    const { asArms, bareArms, promptArms } = await import('@pan/harness');
    const verb = ['compare', ...files].join(' ');
    const sequential = { ...input, 'until-decided': input['until-decided'] ?? (!input.repeat && !input.shard) };
    if (bare && !prompt && !candidate)
      return runFiles(files, sequential, context, { arms: bareArms(), verb: `${verb} --bare` });
    if (prompt && candidate && !bare) {
      const text = await readText(resolve(context.cwd, candidate));
      if (text === undefined) throw usage(`There is no ${candidate}.`, 'Give the file that holds the new prompt.');
      const matchup = { arms: promptArms(prompt, text), verb: `${verb} --prompt ${prompt} --candidate ${candidate}` };
      return runFiles(files, sequential, context, matchup);
    }
    if (files.length !== 2 || prompt || candidate || bare) {
      throw usage('It is not clear what to compare.', 'Give --prompt with --candidate, or --bare, or two stored runs.');
    }
    return reported(asArms(await logNamed(files[1], context), await logNamed(files[0], context)), input, context);
  },
  ...scored,
});

const merge = defineVerb({
  name: 'harness merge',
  summary: 'Put the shards of a run together, and score the whole',
  args: { logs: { arity: 'rest', summary: 'The log of each shard' } },
  flags: REPORT_FLAGS,
  async run(input, context) {
    const harness = await import('@pan/harness');
    const log = harness.merge(await Promise.all(input.logs.map((name) => logNamed(name, context))));
    await harness.addToLedger(rootOf(context.cwd), log);
    return reported(log, input, context);
  },
  ...scored,
});

async function logNamed(name: string | undefined, { cwd }: VerbContext): Promise<RunLog> {
  const { readLedger, readLog } = await import('@pan/harness');
  if (name !== undefined && !/^[\da-f-]{4,36}$/.test(name)) return readLog(resolve(cwd, name));
  const log = (await readLedger(rootOf(cwd))).findLast(({ id }) => id.startsWith(name ?? ''));
  if (log) return log;
  throw new PanError('no_run', `The ledger has no run${name ? ` ${name}` : ''}.`, {
    fix: 'Start one with `pan harness run`.',
  });
}

export const harnessVerbs: readonly Verb[] = [run, report, compare, merge, rules];
