import { watchRuns } from '../../progress.ts';
import { defineVerb } from '../../verb.ts';
import { isOk, PHASE_FLAG, reasonsText } from './reporting.ts';

export const testRun = defineVerb({
  name: 'test run',
  summary: "Run the suite, and write its counts and failures to the phase's test record",
  flags: { ...PHASE_FLAG, baseline: { type: 'boolean', summary: "Run the phase's base instead" } },
  async run({ phase, baseline }, context) {
    const { openProject, runPhaseTests } = await import('@pan/workflow');
    return runPhaseTests(await openProject(context), phase, { baseline, ...watchRuns(context) });
  },
  holds: isOk,
  text(run, { color }) {
    const { passed, failed, skipped } = run.counts;
    return reasonsText(run, `${passed} passed, ${failed} failed, ${skipped} skipped. Recorded in ${run.file}.`, color);
  },
});

export const requirementsTrace = defineVerb({
  name: 'requirements trace',
  summary: 'Run the suite, and follow each requirement through its criteria, tasks and tests to a result',
  args: { number: { summary: 'The phase. By default, the first that is not complete', arity: 'optional' } },
  flags: { phase: { type: 'string', value: 'N', summary: 'The same, as a flag' } },
  readOnly: true,
  async run({ number, phase: flag }, context) {
    const { openProject, tracePhase } = await import('@pan/workflow');
    return tracePhase(await openProject(context), number ?? flag, watchRuns(context));
  },
  holds: isOk,
  text: ({ phase, requirements }) =>
    requirements
      .flatMap(({ id, text = '', result, criteria, truths }) => [
        `${id} ${text}: ${result}`,
        ...criteria.map((criterion) => `  ${criterion.id} ${criterion.text}: ${criterion.result}`),
        ...truths.map(
          (truth) =>
            `  ${[`plan ${truth.plan}`, ...truth.tasks, truth.test ?? 'no test'].join(' > ')}: ${truth.result}`,
        ),
      ])
      .join('\n') || `Phase ${phase} has no requirements.`,
});
