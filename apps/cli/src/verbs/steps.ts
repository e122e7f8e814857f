import { defineVerb } from '../verb.ts';
import { toBegin, toShow } from './planning/open.ts';
import { columns } from './planning/output.ts';

export const next = defineVerb({
  name: 'next',
  summary: 'Name the next step',
  readOnly: true,
  async run(_, context) {
    const { nextStep, readStanding } = await import('@pan/workflow/steps');
    return nextStep(await readStanding((await toShow(context)).planning));
  },
  text: ({ reason, command }) => `${reason}\nNext: ${command}`,
});

export const status = defineVerb({
  name: 'status',
  summary: 'Show the open milestone, phase by phase, and the next step',
  flags: { html: { type: 'boolean', summary: 'Print it as one HTML page, with evidence, findings and cost' } },
  readOnly: true,
  async run({ html }, context) {
    const [{ readStatus }, { planning }] = await Promise.all([import('@pan/workflow/steps'), toShow(context)]);
    const page = html ? await (await import('@pan/autodev/dossier')).statusPage(planning) : undefined;
    return { ...(await readStatus(planning)), html: page };
  },
  text({ milestone_version, milestone_name, phases, percent, next, html }) {
    if (html) return html;
    const title = [milestone_version, milestone_name].filter(Boolean).join(' ') || 'The roadmap';
    const rows = phases.map(({ number, name, plans, summaries, status }) => [
      number,
      name,
      `${summaries}/${plans} plans`,
      status,
    ]);
    return [`${title}: ${percent}%`, columns(rows), `${next.reason}\nNext: ${next.command}`]
      .filter(Boolean)
      .join('\n\n');
  },
});

export const progress = { ...status, name: 'progress', summary: 'The same as `status`' };

export const brief = defineVerb({
  name: 'brief',
  summary: 'Print all the context that an agent needs for its step',
  args: { agent: { summary: 'Such as pan-executor' } },
  flags: {
    phase: { type: 'string', value: 'N', summary: "The phase's number" },
    plan: { type: 'string', value: 'M', summary: 'One plan of the phase' },
    quick: { type: 'string', value: 'K', summary: 'A quick task, in place of a phase' },
    about: { type: 'string', value: 'TEXT', summary: 'What else it works on: a debug session, an area, a question' },
  },
  readOnly: true,
  async run({ agent, ...request }, context) {
    const steps = await import('@pan/workflow/steps');
    const open = request.phase === undefined ? toBegin : toShow;
    return steps.brief((await open(context)).planning, agent, request);
  },
  text: ({ text }) => text,
});
