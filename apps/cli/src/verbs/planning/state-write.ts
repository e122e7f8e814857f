import type { Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { defineVerb, type Verb, type VerbContext } from '../../verb.ts';
import { readSource, toEdit } from './open.ts';
import { changedText } from './output.ts';

const text = (summary: string): { type: 'string'; value: string; summary: string } => ({
  type: 'string',
  value: 'TEXT',
  summary,
});
const fromFile = (flag: string): ReturnType<typeof text> => ({
  type: 'string',
  value: 'FILE',
  summary: `Read --${flag} from a file`,
});

/** Text from a flag or from a file, which no shell can expand. */
function typedOrRead(planning: Planning, context: VerbContext, typed?: string, file?: string): string | undefined {
  return file === undefined ? typed : readSource(planning, context, file).text;
}

function required(value: string | undefined, flag: string): string {
  if (value !== undefined) return value;
  throw new PanError('usage', `--${flag} is required.`, { fix: `Give --${flag} or --${flag}-file.` });
}

const update = defineVerb({
  name: 'state update',
  summary: 'Change one field of the state',
  args: { field: { summary: 'A label, such as Status' }, value: { summary: 'Its new value' } },
  async run({ field, value }, context) {
    const { planning, updateState } = await toEdit(context);
    return { ...(await updateState(planning, { [field]: value })), updated: true };
  },
  text: changedText,
});

const patch = defineVerb({
  name: 'state patch',
  summary: 'Change several fields of the state, or none if one is unknown',
  flags: { FIELD: { type: 'others', summary: 'A label and its new value, as in --Status Paused', required: true } },
  async run({ FIELD: values }, context) {
    const { planning, updateState } = await toEdit(context);
    return { ...(await updateState(planning, values)), failed: [] };
  },
  text: changedText,
});

const updateProgress = defineVerb({
  name: 'state update-progress',
  summary: "Write the state's position and progress from the files",
  async run(_, context) {
    const { planning, syncState } = await toEdit(context);
    return syncState(planning);
  },
  text: ({ bar, status }) => `${bar} ${status ?? ''}`,
});

const addDecision = defineVerb({
  name: 'state add-decision',
  summary: 'Record a decision',
  flags: {
    summary: text('What was decided'),
    rationale: text('Why'),
    phase: { type: 'string', value: 'N', summary: 'The phase in which it was decided' },
    'summary-file': fromFile('summary'),
    'rationale-file': fromFile('rationale'),
  },
  async run(input, context) {
    const { planning, addDecision } = await toEdit(context);
    return addDecision(planning, {
      summary: required(typedOrRead(planning, context, input.summary, input['summary-file']), 'summary'),
      rationale: typedOrRead(planning, context, input.rationale, input['rationale-file']),
      phase: input.phase,
    });
  },
  text: changedText,
});

const addBlocker = defineVerb({
  name: 'state add-blocker',
  summary: 'Record what stands in the way',
  flags: { text: text('The blocker'), 'text-file': fromFile('text') },
  async run(input, context) {
    const { planning, addBlocker } = await toEdit(context);
    return addBlocker(planning, required(typedOrRead(planning, context, input.text, input['text-file']), 'text'));
  },
  text: changedText,
});

const resolveBlocker = defineVerb({
  name: 'state resolve-blocker',
  summary: 'Remove a blocker',
  flags: { text: { ...text('Words that only this blocker has'), required: true } },
  async run(input, context) {
    const { planning, resolveBlocker } = await toEdit(context);
    return resolveBlocker(planning, input.text);
  },
  text: ({ blocker }) => `Resolved: ${blocker}`,
});

const recordMetric = defineVerb({
  name: 'state record-metric',
  summary: 'Record how long a plan took',
  flags: {
    phase: { type: 'string', value: 'N', summary: "The phase's number", required: true },
    plan: { type: 'string', value: 'M', summary: "The plan's number", required: true },
    duration: { ...text('Such as 4min'), required: true },
    tasks: { type: 'number', value: 'COUNT', summary: 'Tasks done' },
    files: { type: 'number', value: 'COUNT', summary: 'Files changed' },
  },
  async run(metric, context) {
    const { planning, recordMetric } = await toEdit(context);
    return recordMetric(planning, metric);
  },
  text: changedText,
});

const recordSession = defineVerb({
  name: 'state record-session',
  summary: 'Record where work stopped, for the next session',
  flags: {
    'stopped-at': { ...text('What was done last'), required: true },
    'resume-file': { type: 'string', value: 'FILE', summary: 'What to read first' },
  },
  async run(input, context) {
    const { planning, recordSession } = await toEdit(context);
    return recordSession(planning, { stoppedAt: input['stopped-at'], resumeFile: input['resume-file'] });
  },
  text: changedText,
});

export const stateWriters: Verb[] = [
  update,
  patch,
  updateProgress,
  { ...updateProgress, name: 'state advance-plan', summary: 'The same as `state update-progress`' },
  addDecision,
  addBlocker,
  resolveBlocker,
  recordMetric,
  recordSession,
];
