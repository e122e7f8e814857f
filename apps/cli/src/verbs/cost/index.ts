import { defineVerb } from '../../verb.ts';
import { toShow } from '../planning/open.ts';

const GROUPINGS = ['phase', 'agent', 'model', 'command', 'host', 'day', 'run'] as const;

const report = defineVerb({
  name: 'cost report',
  summary: "Show what this project's sessions have cost, by phase, agent and model",
  flags: {
    by: { type: 'string', choices: GROUPINGS, summary: 'Show only this grouping' },
    phase: { type: 'string', value: 'N', summary: 'Only this phase' },
    run: { type: 'string', value: 'ID', summary: 'Only this unattended run' },
    since: { type: 'string', value: 'DAY', summary: 'From this day, such as 2027-01-31' },
    until: { type: 'string', value: 'DAY', summary: 'Up to and including this day' },
  },
  async run({ phase, run, since, until }, context) {
    const { reportCost } = await import('@pan/workflow/cost');
    return reportCost((await toShow(context)).planning, { phase, run, since, until }, { env: context.env });
  },
  text: async (result, { input }) => (await import('./text.ts')).reportText(result, input.by),
});

const rebuild = defineVerb({
  name: 'cost rebuild',
  summary: "Read all of the hosts' own records into the cost ledger. Nothing is counted twice",
  async run(_, context) {
    const { catchUp } = await import('@pan/workflow/cost');
    const { ledger, booked, warnings } = await catchUp((await toShow(context)).planning, {
      env: context.env,
      all: true,
    });
    return { booked, total: await ledger.total(), warnings };
  },
  async text({ booked, total, warnings }) {
    const { formatBill } = await import('@pan/usage');
    const news = Object.entries(booked).flatMap(([host, sessions]) => (sessions > 0 ? `${sessions} of ${host}` : []));
    const change =
      news.length > 0 ? `Sessions that were new or had grown: ${news.join(', ')}.` : 'Nothing was missing.';
    return [`${change} The ledger stands at ${formatBill(total)}.`, ...warnings].join('\n');
  },
});

const clear = defineVerb({
  name: 'cost clear',
  summary: 'Back up the cost ledger, and start counting afresh',
  personOnly: true,
  async run(_, context) {
    const { catchUp } = await import('@pan/workflow/cost');
    const { ledger } = await catchUp((await toShow(context)).planning, { env: context.env });
    return { cleared: true, backup: (await ledger.clear()) ?? null };
  },
  text: ({ backup }) =>
    `Costs count from now. ${backup ? `The old ledger is ${backup}.` : 'There was nothing to back up.'}`,
});

const estimate = defineVerb({
  name: 'estimate-cost',
  summary: 'Forecast what the open phases will cost, and compare the model profiles',
  async run(_, context) {
    const { catchUp, estimateCost } = await import('@pan/workflow/cost');
    const { planning } = await toShow(context);
    const { warnings } = await catchUp(planning, { env: context.env });
    return { ...(await estimateCost(planning)), warnings };
  },
  text: async (result) => (await import('./text.ts')).estimateText(result),
});

const usage = defineVerb({
  name: 'usage',
  summary: 'List the commands and agents that this project has used, never used, or never seen finish',
  async run(_, context) {
    const { takeCensus } = await import('@pan/workflow/cost');
    return takeCensus((await toShow(context)).planning, { env: context.env });
  },
  text: async (result) => (await import('./text.ts')).censusText(result),
});

export const costVerbs = [report, rebuild, clear, estimate, usage];
