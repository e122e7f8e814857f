import { resolve } from 'node:path';
import { PanError, wholeNumber } from '@pan/store';
import { watchRuns } from '../../progress.ts';
import { defineVerb, type Flag } from '../../verb.ts';
import { BASE, isOk, REPORT_FLAGS, reportText } from './reporting.ts';

const FLAGS = {
  gate: { type: 'boolean', summary: 'Refuse on a survivor, whatever workflow.mutation_gate says' },
  report: { type: 'string', value: 'FILE', summary: 'Write every mutant there, as mutation-testing-report-schema' },
  ...REPORT_FLAGS,
} as const satisfies Record<string, Flag>;

export const verifyMutate = defineVerb({
  name: 'verify mutate',
  summary: 'Put small faults into the changed lines, and show those that no test notices',
  flags: {
    phase: { type: 'string', value: 'N', summary: 'A phase, whose survivors become findings' },
    ...BASE,
    budget: { type: 'number', value: 'SECONDS', summary: 'The time for trying mutants' },
    sample: { type: 'number', value: 'N', summary: 'Try only this many of the covered mutants' },
    seed: { type: 'number', value: 'N', summary: 'Decides the sample and the order' },
    shard: { type: 'string', value: 'I/N', summary: 'Try only this part of the mutants' },
    ...FLAGS,
  },
  async run({ phase, base, budget, sample, seed, shard, gate, report: file, accept }, context) {
    if (phase !== undefined && base !== undefined)
      throw new PanError('usage', 'A phase has its own base.', { fix: 'Give --phase or --base, not both.' });

    const [{ parseShard }, { mutateChange, mutatePhase, openProject, publishMutants }] = await Promise.all([
      import('@pan/gates/mutation'),
      import('@pan/workflow'),
    ]);
    const settings = {
      mode: gate ? ('gate' as const) : undefined,
      budgetMs: budget === undefined ? undefined : budget * 1000,
      shard: shard === undefined ? undefined : parseShard(shard),
      sample: sample === undefined ? undefined : wholeNumber('--sample', sample, { min: 1 }),
      seed,
    };
    const options = { accept, ...watchRuns(context) };
    const { report, run, findings } =
      phase === undefined
        ? await mutateChange({ cwd: context.cwd, planningDir: context.planningDir, base, ...options }, settings)
        : await mutatePhase(await openProject(context), phase, options, settings);
    return {
      ...report,
      findings,
      mutation: run && (await publishMutants({ ...run, base: report.base }, file && resolve(context.cwd, file))),
    };
  },
  holds: isOk,
  text: reportText,
});

export const verifyMutateMerge = defineVerb({
  name: 'verify mutate-merge',
  summary: 'Join the reports of all shards of `verify mutate`, and judge them as one run',
  args: { files: { summary: "The shards' --report files", arity: 'rest' } },
  flags: FLAGS,
  async run({ files, gate, report: file, accept }, { cwd }) {
    const { mergeMutationReports, publishMutants } = await import('@pan/workflow');
    const { report, run } = await mergeMutationReports(files, { cwd, mode: gate ? 'gate' : undefined, accept });
    return { ...report, mutation: await publishMutants(run, file && resolve(cwd, file)) };
  },
  holds: isOk,
  text: reportText,
});
