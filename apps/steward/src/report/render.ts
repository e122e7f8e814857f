import { type Inline, type Markdown, md, mdTable } from '@pan/page';
import { count } from '@pan/page/words';
import { formatBill, formatUsd } from '@pan/usage';
import type { State } from './gather.ts';

const DAY_MS = 86_400_000;
const WEEKS_SHOWN = 8;
const UNMEASURED = 'not measured';

/** The weekly report, in GitHub's Markdown. Pure: the same state gives the same text. */
export function renderState(state: State): string {
  const sections = {
    Trend: trend,
    Surface: surface,
    'Harness findings': findings,
    Watch: triggers,
    Autopilot: autopilot,
  };
  const body = Object.entries(sections).map(([title, section]) => md`\n## ${title}\n\n${section(state)}`);
  return String(
    md`# The state of PAN\n\nThe week of ${state.weeks.at(-1)?.week}, at ${state.commit.slice(0, 7)}.\n${body}`,
  );
}

function trend({ weeks }: State): Markdown {
  const rows = weeks.slice(-WEEKS_SHOWN).map(({ week, passed, failed, reached, survivors, unnamed }) => {
    const figures = [passed, failed, reached === undefined ? undefined : `${reached}%`, survivors, unnamed.length];
    return [week, ...figures.map((figure) => `${figure ?? UNMEASURED}`)];
  });
  return mdTable(['Week', 'Tests passed', 'Failed', 'Mutants reached', 'Survivors', 'Exports no test names'], rows);
}

function surface({ weeks }: State): Markdown {
  const [now = [], before] = [weeks.at(-1)?.unnamed, weeks.at(-2)?.unnamed];
  if (!before) return md`There is no earlier week to compare with.\n`;
  const drift = [
    ...now.filter((name) => !before.includes(name)).map((name) => `No test names ${name}.`),
    ...before.filter((name) => !now.includes(name)).map((name) => `${name} is now tested, or gone.`),
  ];
  return listOr('Nothing has changed since the last report.', drift);
}

function findings({ standings, now }: State): Markdown {
  const open = (standings ?? []).flatMap(({ scenario, host, model, failing }) => {
    if (!failing) return [];
    const age = count(Math.floor((now - Date.parse(failing.since)) / DAY_MS), 'day');
    return `${scenario} (${[host, model].filter(Boolean).join(', ')}), for ${age}: ${failing.problem}`;
  });
  return listOr(standings ? 'None is open.' : 'Not measured: no run of the harness is on record here.', open);
}

function triggers({ deltas, candidates }: State): Markdown {
  const told = deltas.map(
    ({ row, fired, evidence, why }) => `${row}: ${evidence} ${fired ? why : 'It no longer fires.'}`,
  );
  const proposed = candidates.map(({ id, why }) => `A model proposes the row ${id}: ${why}`);
  return listOr('Nothing new is in the inbox.', [...told, ...proposed]);
}

function autopilot({ lanes, merged, waiting, unfinished, stopFile, spend, capUsd }: State): Markdown {
  const rows = lanes.map((one) => [
    one.lane,
    one.waitsFor ? `waits for ${one.waitsFor}` : 'open',
    `${one.merged}`,
    `${one.reverted}`,
  ]);
  const branches = [
    ...waiting.map((branch) => `${branch} waits for a person.`),
    ...unfinished.map((branch) => `${branch} is unfinished, and the gate has not passed it.`),
    ...merged.map(({ branch, isReverted }) => `${branch} was merged${isReverted ? ', and then reverted' : ''}.`),
  ];
  const spent = spend
    ? `It spent ${formatBill(spend.week)} in seven days, and ${formatBill(spend.month)} of this month's ${formatUsd(capUsd)}.`
    : 'Its spending is not known here: the cost ledger is on the machine that runs it.';
  const stopped = stopFile ? md`The kill switch is on: nothing starts until ${stopFile} is deleted.\n\n` : '';
  return md`${stopped}${mdTable(['Lane', 'State', 'Merged', 'Reverted'], rows)}\n${listOr('No branch waits, and none was merged.', branches)}\n${spent}\n`;
}

function listOr(empty: string, items: readonly Inline[]): Markdown {
  return items.length > 0 ? md`${items.map((item) => md`- ${item}\n`)}` : md`${empty}\n`;
}
