import {
  badge,
  bar,
  type Content,
  details,
  type Html,
  html,
  link,
  list,
  note,
  notice,
  quote,
  type Stat,
  section,
  table,
} from '@pan/page';
import { count } from '@pan/page/words';
import { countTokens, formatBill, formatCount, howToPrice, type Share } from '@pan/usage';
import { isDone, type PhaseAccount } from '../account/phase.ts';
import type { Overview } from '../dossier.ts';
import { dayAndTime, HEADINGS, labelOf, proofOf } from '../wording.ts';
import { phaseCard } from './phase.ts';
import { prose, shortList } from './reasons.ts';

// More phases of one kind than this in a row are folded into a line.
const LONGEST_ROW = 5;

export function headlineFigures({ phases, noun, needs, rulings }: Overview): Stat[] {
  const { proven, total } = proofOf(phases);
  const done = phases.filter(isDone).length;
  const forced = phases.filter(({ state }) => state === 'forced').length;
  return [
    {
      label: `${HEADINGS[noun]}s complete`,
      value: `${done} of ${phases.length}`,
      note: forced > 0 ? `${forced} by force` : bar(done / phases.length, 'good'),
    },
    {
      label: 'Requirements',
      value: total > 0 ? `${proven} of ${total}` : 'None listed',
      note: total > 0 && 'proven by a passing test',
    },
    {
      label: 'Needs you',
      value: needs.length > 0 ? count(needs.length, 'thing') : 'Nothing',
      tone: needs.some(({ isGrave }) => isGrave) ? 'bad' : needs.length > 0 ? 'warn' : 'good',
      note: rulings.length > 0 && link('Ruled by people', `${count(rulings.length, 'ruling')} by people`),
    },
  ];
}

export function needsSection({ needs }: Overview): Content {
  const notices = needs.map(({ text, items = [], phase, isGrave }) => {
    const where = phase && html`<strong>${link(labelOf(phase))}</strong> · `;
    return notice(
      [where, prose(text), items.length > 0 && list([shortList(items, 3)], { indented: true })],
      isGrave ? 'bad' : 'warn',
    );
  });
  return needs.length > 0 && section('Needs you', notices);
}

export function phasesSection({ phases, noun, needs }: Overview): Content {
  const kindOf = (phase: PhaseAccount): string | undefined => {
    if (needs.some((need) => need.phase === phase.number)) return undefined;
    return { complete: 'complete', ticked: 'ticked', pending: 'not started' }[phase.state as string];
  };
  const rows: PhaseAccount[][] = [];
  for (const phase of phases) {
    const row = rows.at(-1);
    if (row?.[0] && kindOf(phase) && kindOf(phase) === kindOf(row[0])) row.push(phase);
    else rows.push([phase]);
  }
  const open = phases.length === 1 ? phases[0] : phases.find((phase) => !isDone(phase) && phase.state !== 'pending');
  const cards = rows.map((row) => {
    const own = row.map((phase) => phaseCard(phase, phase === open));
    const [first, last] = [row[0] as PhaseAccount, row.at(-1) as PhaseAccount];
    if (row.length <= LONGEST_ROW) return own;
    const label = badge(`${row.length} ${kindOf(first)}`, first.state === 'complete' ? 'good' : 'plain');
    return details(html`<strong>${HEADINGS[noun]}s ${first.number} to ${last.number}</strong>${label}`, own, {
      name: `Phases from ${first.number}`,
    });
  });
  return phases.length > 0 && section(`${HEADINGS[noun]}s`, cards);
}

export function rulingsSection({ rulings }: Overview): Content {
  const items = rulings.map(({ at, phase, kind, what, reason, by }) => [
    html`${badge(kind, kind === 'forced' ? 'warn' : 'plain')} ${what}`,
    note([`Phase ${phase}`, by, dayAndTime(at)].filter(Boolean).join(' · ')),
    reason && quote(reason),
  ]);
  return (
    rulings.length > 0 &&
    section(
      'Ruled by people',
      items.map((item) => html`<div>${item}</div>`),
    )
  );
}

export function costSection({ cost: { total, agents, models } }: Overview): Content {
  const shares = (title: string, rows: Share[]): Content =>
    table<Share>(rows, [
      { title, cell: ({ name }) => name, width: '40%' },
      { title: 'Share', cell: ({ usd }) => bar(usd / total.usd), minor: true },
      { title: 'Tokens', cell: ({ tokens }) => formatCount(countTokens(tokens)), numeric: true, width: '12%' },
      { title: 'Cost', cell: formatBill, numeric: true, width: '18%' },
    ]);
  const { input, output, cache_read, cache_write } = total.tokens;
  const [read, written, hit, kept] = [input, output, cache_read, cache_write].map(formatCount);
  const unpriced = (): Html =>
    notice(
      html`The total leaves out ${total.unpriced.join(', ')}, for which no price is known.${note(howToPrice(total.unpriced))}`,
      'warn',
    );
  return (
    agents.length > 0 &&
    section('Cost', [
      total.unpriced.length > 0 && unpriced(),
      shares('Agent', agents),
      shares('Model', models),
      note(
        `${read} tokens in, ${written} out, ${hit} read from the cache and ${kept} written to it. From the host's own records, at API prices.`,
      ),
    ])
  );
}
