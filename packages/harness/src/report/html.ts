import { stripVTControlCharacters } from 'node:util';
import {
  badge,
  type Content,
  code,
  details,
  html,
  muted,
  note,
  notice,
  page,
  quote,
  section,
  type Tone,
  table,
} from '@pan/page';
import type { Comparison } from '../score/compare.ts';
import type { Row } from '../score/rows.ts';
import { type ControlResult, isAcceptable, type Score } from '../score/score.ts';
import type { Scoreboard } from '../scoreboard/board.ts';
import type { Rate } from '../scoreboard/entries.ts';
import { plot } from './plot.ts';
import { type RateRow, rateTables, rateText, remarksOn } from './scoreboard.ts';
import * as words from './words.ts';

export function htmlReport(score: Score): string {
  const { rows, controls, comparisons, measureWith, run, scoreboard } = score;
  const listed = rows.filter(({ onScoreboard }) => !onScoreboard);
  const troubled = rows.filter(({ problems }) => problems.length > 0);
  const caveats = words.caveats(score);
  return page({
    title: words.headline(score),
    kicker: `Harness run of ${run.startedAt.slice(0, 16).replace('T', ' ')} UTC`,
    lead: words.totals(score),
    body: [
      measureWith &&
        notice(html`${words.NOT_MEASURED} for ${words.unmeasured(score)}. To measure it: ${code(measureWith)}`, 'warn'),
      comparisons.length > 0 && section('Comparison', comparisonTable(comparisons)),
      scoreboard && section('Scoreboard', scoreboardTables(scoreboard)),
      listed.length > 0 && section('Scenarios', rowTable(listed)),
      caveats && html`<p>${muted(caveats)}</p>`,
      troubled.length > 0 &&
        section(
          'What went wrong',
          troubled.map((row) => problemCard(row, row.arm === run.arms?.[0])),
        ),
      controls.length > 0 && section('Controls', controlTable(controls)),
    ],
    footer: `Each bar is a 95% interval, and a dashed line is what it has to clear. Drift, errors and skipped trials count towards no rate. Run ${run.id}.`,
  });
}

function toneOf({ ok, standing, rate }: Row): Tone {
  if (standing === 'finding') return 'bad';
  if (!ok) return 'warn';
  return rate && standing === 'holds' ? 'good' : 'plain';
}

function rowTable(rows: Row[]): Content {
  const interval = (row: Row): Content =>
    row.rate && [plot(row.rate, { from: 0, to: 1, mark: row.target }, toneOf(row)), note(words.range(row.rate))];
  const reliability = ({ reliability: all }: Row): Content =>
    all && note(`${all.k} in a row: ${words.percent(all.value)}`);
  return table(rows, [
    {
      title: 'Scenario',
      cell: ({ scenario, host, arm, model }) => [
        scenario,
        note([host, arm, words.MODELS[model]].filter(Boolean).join(' · ')),
      ],
    },
    { title: 'Passed', numeric: true, minor: true, cell: (row) => [words.passesOf(row), reliability(row)] },
    { title: 'Pass rate', cell: interval },
    { title: 'Result', cell: (row) => badge(words.resultOf(row), toneOf(row)) },
  ]);
}

function scoreboardTables(board: Scoreboard): Content {
  const drawn = (rate: Rate | undefined): Content =>
    rate && [plot(rate, { from: 0, to: 1 }, 'plain'), note(rateText(rate))];
  return [
    rateTables(board).map(({ heads: [first = '', ...heads], rows }) =>
      table(rows, [
        { title: first, width: '25%', cell: ({ name }) => name },
        ...heads.map((title, column) => ({
          title,
          width: '25%' as const,
          cell: ({ rates }: RateRow) => drawn(rates[column]),
        })),
      ]),
    ),
    remarksOn(board).map(({ text, command }) =>
      command ? notice(html`${text} ${code(command)}`, 'warn') : html`<p>${text}</p>`,
    ),
  ];
}

function comparisonTable(comparisons: Comparison[]): Content {
  const tone = (each: Comparison): Tone => (isAcceptable(each) ? 'good' : each.verdict === 'worse' ? 'bad' : 'warn');
  const gaps = ({ metrics }: Comparison): Content =>
    Object.entries(metrics).map(([name, gap]) => note(`${name} ${words.signed(gap)}`));
  return table(comparisons, [
    { title: 'Verdict', cell: (each) => [words.verdictOf(each), note(words.pairsOf(each))] },
    {
      title: 'Difference in pass rate',
      cell: (each) => [
        plot(each.difference, { from: -1, to: 1, mark: 0 }, tone(each)),
        note(`${words.signed(each.difference, 100)} points`),
      ],
    },
    { title: 'Other differences', minor: true, cell: gaps },
  ]);
}

function problemCard(row: Row, open: boolean): Content {
  const body = row.problems.map((problem) => [
    note(words.seedsOf(problem)),
    quote(stripVTControlCharacters(problem.text)),
  ]);
  return details(words.nameOf(row), body, { open, name: words.nameOf(row) });
}

function controlTable(controls: ControlResult[]): Content {
  return table(controls, [
    { title: 'Scenario', cell: words.nameOf },
    { title: 'Sabotage', cell: ({ id, problem }) => [id, note(problem && stripVTControlCharacters(problem))] },
    {
      title: 'Result',
      cell: ({ problem }) => (problem ? badge('proved nothing', 'bad') : badge('turned red', 'good')),
    },
  ]);
}
