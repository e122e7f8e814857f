import { defineVerb } from '../verb.ts';
import { briefFor } from './learning/brief.ts';
import { toBegin, toShow } from './planning/open.ts';
import { TARGET } from './steps/documents.ts';
import { spelling, stepDue, stepText } from './steps/routing.ts';
import { columns } from './text.ts';

export const next = defineVerb({
  name: 'next',
  summary: 'Name the next step',
  readOnly: true,
  async run(_, context) {
    const { planning } = await toBegin(context, { cache: true });
    return stepDue(planning, context);
  },
  text: stepText,
});

export const status = defineVerb({
  name: 'status',
  summary: 'Show the open milestone, phase by phase, and the next step',
  flags: { html: { type: 'boolean', summary: 'Print it as one HTML page, with evidence, findings and cost' } },
  readOnly: true,
  async run({ html }, context) {
    const [{ readStatus, spellStep }, { planning }] = await Promise.all([
      import('@pan/workflow/steps'),
      toShow(context),
    ]);
    const [found, spell] = [await readStatus(planning), await spelling(planning, context)];
    const page = html ? await (await import('@pan/autodev/dossier')).statusPage(planning, spell) : undefined;
    return { ...found, next: spellStep(found.next, spell), html: page };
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
    return [rows.length > 0 && `${title}: ${percent}%`, columns(rows), stepText(next)].filter(Boolean).join('\n\n');
  },
});

export const progress = { ...status, name: 'progress', summary: 'The same as `status`' };

export const brief = defineVerb({
  name: 'brief',
  summary: 'Print all the context that an agent needs for its step',
  args: { agent: { summary: 'Such as pan-executor' } },
  flags: {
    ...TARGET,
    instructions: { type: 'boolean', summary: "Put the agent's prompt first, for a session that does its work itself" },
  },
  readOnly: true,
  async run({ agent, instructions, ...target }, context) {
    const briefs = await import('@pan/workflow/briefs');
    const { planning } = await (target.phase === undefined ? toBegin(context) : toShow(context));
    const found = await briefFor(planning, agent, target, context);
    if (!instructions) return found;
    return { ...found, text: `${briefs.agentPrompt(agent, await spelling(planning, context))}\n\n${found.text}` };
  },
  text: ({ text }) => text,
});

export const prompt = defineVerb({
  name: 'prompt',
  summary: "Print a command's prompt, for a session that goes on to that command",
  args: { command: { summary: 'Such as exec-phase' }, words: { summary: 'Its arguments', arity: 'rest' } },
  readOnly: true,
  async run({ command, words }, context) {
    const { commandPrompt } = await import('@pan/workflow/briefs');
    const spell = await spelling((await toBegin(context)).planning, context);
    return { command, text: commandPrompt(command, words.join(' '), spell) };
  },
  text: ({ text }) => text,
});
