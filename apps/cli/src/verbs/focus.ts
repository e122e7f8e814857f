import type { FocusResult } from '@pan/autodev';
import { placeOf } from '@pan/page/words';
import { PanError, wholeNumber } from '@pan/store';
import type { Project } from '@pan/workflow';
import type { Category, Item, Scan } from '@pan/workflow/focus';
import { watchRuns } from '../progress.ts';
import { defineVerb, type Flag, type Verb, type VerbContext } from '../verb.ts';
import { isOk, reasonsText, reportText } from './gates/reporting.ts';
import { LOOP_FLAGS, loopOptions } from './loop/options.ts';
import { columns, oneLine } from './text.ts';

const ITEM = { item: { summary: "The item's id, from `focus plan`" } };
const CATEGORIES = ['security', 'stability', 'tests', 'features', 'optimize', 'cleanup', 'docs', 'distill'] as const;
const CHOOSING = {
  category: {
    type: 'string',
    value: 'NAME',
    choices: CATEGORIES satisfies readonly Category[],
    summary: 'Only this kind of work. By default, all but distill',
  },
  'max-items': { type: 'number', value: 'N', summary: 'How many items to take up (default 10)' },
} as const satisfies Record<string, Flag>;

async function open(context: VerbContext): Promise<[typeof import('@pan/workflow/focus'), Project]> {
  const [library, { openProject }] = await Promise.all([import('@pan/workflow/focus'), import('@pan/workflow')]);
  return [library, await openProject(context)];
}

const scan = defineVerb({
  name: 'focus scan',
  summary: 'Find work: failing tests, findings, mutants, to-dos, marks, stale documents and needless code',
  flags: { category: CHOOSING.category },
  readOnly: true,
  async run({ category }, context) {
    const [{ scanForWork }, project] = await open(context);
    return scanForWork(project, { category, ...watchRuns(context) });
  },
  text: (found, { color }) => scanText(found, color),
});

const plan = defineVerb({
  name: 'focus plan',
  summary: 'Choose the most urgent items of a scan, and keep them for work in a session',
  flags: CHOOSING,
  async run(input, context) {
    const [{ planFocus }, project] = await open(context);
    return planFocus(project, { category: input.category, maxItems: itemLimit(input), ...watchRuns(context) });
  },
  text: (planned, { color }) => scanText(planned, color),
});

const show = defineVerb({
  name: 'focus show',
  summary: 'Show a planned item, and what the gate will ask of it',
  args: ITEM,
  readOnly: true,
  async run({ item: id }, context) {
    const [{ plannedItem, taskFor }, { planning }] = await open(context);
    const item = await plannedItem(planning, id);
    return { ...item, task: taskFor(item) };
  },
  text: ({ task }) => task,
});

const gate = defineVerb({
  name: 'focus gate',
  summary: 'Judge the work on a planned item, and close it if that passes',
  args: ITEM,
  flags: { base: { type: 'string', value: 'REV', summary: 'Where the work began, if some of it is committed' } },
  async run({ item, base = 'HEAD' }, context) {
    const [{ gateItem, plannedItem }, project] = await open(context);
    return (await gateItem(project, await plannedItem(project.planning, item), base, watchRuns(context))).report;
  },
  holds: isOk,
  text: (report, { color }) => reportText(report, { input: {}, color }),
});

const auto = defineVerb({
  name: 'focus auto',
  summary: 'Work through what a scan finds, unattended, on a branch',
  flags: {
    ...LOOP_FLAGS,
    host: { type: 'string', value: 'HOST', summary: 'The coding host that does the work' },
    ...CHOOSING,
    step: {
      type: 'string',
      choices: ['scan', 'plan', 'exec'],
      summary: 'Stop after the scan, after the plan, or after the items of that one plan',
    },
  },
  personOnly: true,
  async run(input, context): Promise<Scan | FocusResult> {
    const { step, host, category } = input;
    if (step === 'scan' || step === 'plan') return (step === 'scan' ? scan : plan).run(input, context) as Promise<Scan>;
    if (host === undefined)
      throw new PanError('usage', '--host is missing.', { fix: 'Name the host, or only look with --step plan.' });
    const [{ runFocus }, [, project]] = await Promise.all([import('@pan/autodev'), open(context)]);
    const options = await loopOptions({ ...input, host }, context, project);
    return runFocus(project, { ...options, category, maxItems: itemLimit(input), once: step === 'exec' });
  },
  holds: (result) => !('stop_reason' in result) || result.stop_reason === 'complete',
  async text(result, { color }) {
    if (!('stop_reason' in result)) return scanText(result, color);
    const { resultText } = await import('./loop/words.ts');
    const rows = result.items.map((item) => [item.outcome ?? 'in hand', item.id, lineOf(item)]);
    const next = result.items.some(({ outcome }) => outcome === 'done') && 'To merge it: pan merge request';
    return [columns(rows), await resultText(result, color), next].filter(Boolean).join('\n\n');
  },
});

export const focusVerbs: Verb[] = [auto, scan, plan, show, gate];

function itemLimit({ 'max-items': limit }: { 'max-items': number | undefined }): number | undefined {
  return limit === undefined ? undefined : wholeNumber('--max-items', limit, { min: 1 });
}

function scanText({ items, obstacle, left }: Scan & { left?: number }, color: boolean): Promise<string> {
  const table = columns(items.map((item) => [`P${item.priority}`, item.id, item.category, lineOf(item)]));
  const closing = [table || 'The scan found no work.', left && `${left} more wait.`].filter(Boolean).join('\n');
  return reasonsText({ warnings: obstacle && [obstacle] }, closing, color);
}

function lineOf(item: Item): string {
  return [placeOf(item), oneLine(item.title)].filter(Boolean).join('  ');
}
