import { resolve } from 'node:path';
import { defineVerb } from '../verb.ts';

export const autodevReport = defineVerb({
  name: 'autodev report',
  summary: "Write a run's dossier: one HTML page, and the body of a pull request",
  args: { run: { summary: "The run's id (default: the latest)", arity: 'optional' } },
  flags: {
    out: {
      type: 'string',
      value: 'DIR',
      summary: "Where to write them (default: beside the run's record, which git ignores)",
    },
  },
  async run({ run, out }, context) {
    const [{ openProject }, { writeDossier }] = await Promise.all([
      import('@pan/workflow'),
      import('@pan/autodev/dossier'),
    ]);
    return writeDossier(await openProject(context), { run, folder: out && resolve(context.cwd, out) });
  },
  text: ({ headline, summary, html, pr_body }) =>
    `${headline}. ${summary}\n\nThe page:          ${html}\nThe pull request:  ${pr_body}`,
});
