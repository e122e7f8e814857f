import { defineVerb, type Flag, type Verb } from '../../verb.ts';
import { PHASE } from '../gates/reporting.ts';
import { toBegin, toEdit, toShow } from '../planning/open.ts';
import { CHECK, checked } from '../planning/output.ts';
import { columns } from '../text.ts';

export const TARGET = {
  phase: { type: 'string', value: 'N', summary: "The phase's number" },
  plan: { type: 'string', value: 'M', summary: 'One plan of the phase' },
  quick: { type: 'string', value: 'K', summary: 'A quick task, in place of a phase' },
  about: { type: 'string', value: 'TEXT', summary: 'What else it is about: a feature, a debug session, a question' },
} as const satisfies Record<string, Flag>;

const KIND = {
  kind: {
    summary:
      'project, requirements, roadmap, standards, questions, research, context, assumptions, design, plan, summary or verification',
  },
} as const;

const template = defineVerb({
  name: 'template',
  summary: 'Print the form of a planning document, and where it goes',
  args: KIND,
  flags: TARGET,
  readOnly: true,
  async run({ kind, ...target }, context) {
    const { formFor } = await import('@pan/workflow/briefs');
    return formFor((await toBegin(context)).planning, kind, target);
  },
  text: ({ file, exists, text }) =>
    `${exists ? `${file} exists: edit it, and keep what still holds` : `Write this to ${file}`}. ` +
    `Replace each [[blank]], and drop what does not apply.\n\n${text.trimEnd()}`,
});

const verifyDocument = defineVerb({
  name: 'verify document',
  summary: 'Check that a planning document has what the next step needs',
  args: KIND,
  flags: TARGET,
  ...CHECK,
  async run({ kind, ...target }, context) {
    const { checkDocument } = await import('@pan/workflow/briefs');
    return checked(checkDocument((await toBegin(context)).planning, kind, target));
  },
});

const ceremony = defineVerb({
  name: 'ceremony',
  summary: 'Say which steps a phase gets, by its size and the settings',
  args: PHASE,
  flags: {
    'deep-review': { type: 'boolean', summary: 'Review for security too, and check the reviewers' },
    'skip-review': { type: 'boolean', summary: 'Leave out the review' },
    fast: { type: 'boolean', summary: 'Leave out the review and the added tests' },
  },
  readOnly: true,
  async run({ phase, fast, 'deep-review': deepReview, 'skip-review': skipReview }, context) {
    const { ceremonyOf } = await import('@pan/workflow/steps');
    const { planning } = await toShow(context);
    return ceremonyOf(planning, planning.phase(phase), { deepReview, skipReview, fast });
  },
  text({ why, ...steps }) {
    const shown = (value: unknown): string =>
      typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value ?? 'none');
    return `${why}\n\n${columns(Object.entries(steps).map(([name, value]) => [name, shown(value)]))}`;
  },
});

const validation = defineVerb({
  name: 'validation',
  summary: 'Write the table of what checks each task and truth of a phase',
  args: PHASE,
  async run({ phase }, context) {
    const { planning, writeValidation } = await toEdit(context);
    return writeValidation(planning, phase);
  },
  holds: ({ nyquist_compliant }) => nyquist_compliant,
  text: ({ file, unchecked }) =>
    [
      `Wrote ${file}.`,
      ...(unchecked.length > 0
        ? ['Nothing checks these. Give each task a <verify> command, and each truth a test:']
        : []),
      ...unchecked.map((what) => `- ${what}`),
    ].join('\n'),
});

export const documentVerbs: Verb[] = [template, verifyDocument, ceremony, validation];
