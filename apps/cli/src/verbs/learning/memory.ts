import type * as Library from '@pan/learning/memory';
import { count } from '@pan/page/words';
import type { Planning } from '@pan/planning';
import { defineVerb, type VerbContext } from '../../verb.ts';
import { toEdit } from '../planning/open.ts';

export const AGENT = { agent: { summary: 'Such as pan-executor' } } as const;
export const DAYS = { type: 'number', value: 'N', summary: 'How long an entry lasts unused (default 60)' } as const;
export const CITES = {
  type: 'strings',
  value: 'PATH[#SYMBOL]',
  summary: 'The code that it is about. Commas part several',
} as const;

export async function openMemory(context: VerbContext): Promise<typeof Library & { planning: Planning }> {
  return { ...(await import('@pan/learning/memory')), planning: (await toEdit(context)).planning };
}

const read = defineVerb({
  name: 'memory read',
  summary: "List an agent's lessons",
  args: AGENT,
  readOnly: true,
  async run({ agent }, context) {
    const { readMemory, planning } = await openMemory(context);
    return readMemory(planning, agent);
  },
  text: ({ agent, file, entries, unread_lines: unread }) =>
    [
      entries.map(entryText).join('\n') || `${agent} has no ${unread.length > 0 ? 'lesson' : 'memory'} yet.`,
      ...(unread.length > 0 ? [unreadText(file, unread)] : []),
    ].join('\n\n'),
});

const append = defineVerb({
  name: 'memory append',
  summary: "Add a lesson to an agent's memory",
  args: { ...AGENT, text: { summary: 'What to do, and why', arity: 'rest' } },
  flags: { cites: CITES },
  async run({ agent, text, cites }, context) {
    const { Memory, planning } = await openMemory(context);
    return new Memory(planning, agent).append({ text: text.join(' '), cites });
  },
  text: appendedText,
});

const record = defineVerb({
  name: 'memory record',
  summary: 'Add a lesson that a corrected failure is on record for',
  args: AGENT,
  flags: {
    lesson: { type: 'string', value: 'TEXT', summary: 'What to do, and why', required: true },
    finding: { type: 'string', value: 'ID', summary: 'A finding that is fixed' },
    trace: { type: 'string', value: 'ID', summary: "A run of the loop, or a host's session" },
    cites: { ...CITES, required: true },
  },
  async run({ agent, ...correction }, context) {
    return (await import('@pan/learning')).recordLesson((await toEdit(context)).planning, agent, correction);
  },
  text: appendedText,
});

const select = defineVerb({
  name: 'memory select',
  summary: 'Choose the lessons that still hold and fit a budget, as a brief does',
  args: AGENT,
  flags: {
    cue: { type: 'string', value: 'TEXT', summary: 'What the work is about' },
    'token-budget': { type: 'number', value: 'N', summary: 'How much to choose (default 1000)' },
    'recency-floor': { type: 'number', value: 'N', summary: 'How many of the newest come first (default 3)' },
    all: { type: 'boolean', summary: 'All that still hold, whatever the budget' },
    'mark-used': { type: 'boolean', summary: 'Note that the chosen ones were used today' },
    days: DAYS,
  },
  async run({ agent, cue, all, days, ...flags }, context) {
    const { selectMemory, planning } = await openMemory(context);
    const room = { tokenBudget: flags['token-budget'], recencyFloor: flags['recency-floor'] };
    return selectMemory(planning, agent, { cue, all, days, ...room, markUsed: flags['mark-used'] });
  },
  text: ({ selected, tokens, over_budget, left_out }) =>
    [
      ...selected.map(entryText),
      `${selected.length} chosen, about ${tokens} tokens. ${over_budget} did not fit, and ${left_out.length} no longer hold.`,
    ].join('\n'),
});

function unreadText(file: string, lines: readonly number[]): string {
  const form = 'A lesson is a list item at the margin, such as `- 2027-01-31: Keep amounts in cents.`';
  return `No agent reads ${count(lines, 'line')} of ${file}, the first of which is line ${lines[0]}.\n${form}`;
}

function entryText({ date, text, cites }: Library.Entry): string {
  return [date, text, cites.length > 0 && `(${cites.join(', ')})`].filter(Boolean).join('  ');
}

function appendedText({ appended, file, archived }: Awaited<ReturnType<Library.Memory['append']>>): string {
  return appended
    ? `Added to ${file}.${archived > 0 ? ` The oldest ${archived} are archived.` : ''}`
    : `${file} has that already.`;
}

export const memoryVerbs = [read, append, record, select];
