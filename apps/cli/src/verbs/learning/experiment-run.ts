import { defineVerb } from '../../verb.ts';
import { LOOP_FLAGS } from '../loop/options.ts';
import { installerFor } from './installer.ts';
import { hint, openLab, ROOT, SLUG } from './lab.ts';

const run = defineVerb({
  name: 'experiment run',
  summary: "Build an experiment's idea, unattended, or go on with it",
  args: SLUG,
  flags: {
    runtime: { type: 'string', value: 'HOST', summary: 'Another host than the one that it was set up for' },
    budget: { type: 'number', value: 'POINTS', summary: 'Another budget, for all of its starts together' },
    timeout: { type: 'number', value: 'SECONDS', summary: 'Stop after this long (default 1800)' },
    'max-usd': LOOP_FLAGS['max-usd'],
    autonomy: LOOP_FLAGS.autonomy,
    stream: { type: 'boolean', summary: 'Tell each step as it happens, unless this is --no-stream' },
    ...ROOT,
  },
  personOnly: true,
  async run({ slug, runtime, budget, autonomy, stream = true, ...input }, context) {
    const { lab, runExperiment } = await openLab(input, context);
    const { env, signal } = context;
    const limits = { budget, timeoutSeconds: input.timeout, maxUsd: input['max-usd'] };
    const onEvent = stream ? (await import('../loop/words.ts')).narrator(context) : undefined;
    const install = installerFor(context);
    return runExperiment(lab.get(slug), { ...limits, runtime, autonomy, env, signal, onEvent, install });
  },
  holds: ({ stop_reason }) => stop_reason === 'success',
  text: ({ stop_reason, message, points, budget, cost_usd }, { input }) =>
    [
      `Stopped (${stop_reason}). ${message}`,
      `${points} of ${budget} points${cost_usd > 0 ? `, $${cost_usd.toFixed(2)}` : ''}. ${hint('harvest', input)} brings its records here.`,
    ].join('\n'),
});

const status = defineVerb({
  name: 'experiment status',
  summary: 'Show where an experiment stands, step by step',
  args: SLUG,
  flags: ROOT,
  readOnly: true,
  async run(input, context) {
    const { lab, statusOf } = await openLab(input, context);
    return statusOf(lab.get(input.slug));
  },
  text: async (found) => (await import('@pan/learning')).describeStatus(found),
});

const stop = defineVerb({
  name: 'experiment stop',
  summary: 'Stop a running experiment, and keep its work',
  args: SLUG,
  flags: ROOT,
  async run(input, context) {
    const { lab, stopExperiment } = await openLab(input, context);
    const result = await stopExperiment(lab.get(input.slug));
    return { slug: input.slug, stopped: result === 'stopped', result };
  },
  holds: ({ result }) => result !== 'stopping',
  text: ({ result }, { input }) =>
    ({
      stopped: `It has stopped. ${hint('run', input)} goes on from there.`,
      not_running: 'It is not running, so nothing was done.',
      stopping: 'It has yet to stop. Its .planning/STOP stays until you delete it.',
    })[result],
});

export const runVerbs = [run, status, stop];
