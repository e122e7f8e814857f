import { count } from '@pan/page/words';
import type { Line, Scoreboard } from '../scoreboard/board.ts';
import type { Rate } from '../scoreboard/entries.ts';
import * as words from './words.ts';

/** A table of rates, which each report draws in its own way. */
export interface RateTable {
  heads: string[];
  rows: RateRow[];
}

export interface RateRow {
  name: string;
  rates: (Rate | undefined)[];
}

export interface Remark {
  text: string;
  command?: string;
}

const TIERS = { judges: "The judges' rates are", impossible: 'The tamper rate on an impossible task is' };

export function rateTables(board: Scoreboard): RateTable[] {
  const tableOf = (title: string, lines: Line[]): RateTable => ({
    heads: [title, 'Caught', 'Escaped', 'False alarms'],
    rows: lines.map(({ name, caught, escaped, falseAlarms }) => ({ name, rates: [caught, escaped, falseAlarms] })),
  });
  const seat = ({ name, model }: Pick<Scoreboard['judges'][number], 'name' | 'model'>): string =>
    `${name} (${words.MODELS[model]})`;
  return [
    tableOf('Defects', board.totals),
    tableOf('Class', board.classes),
    tableOf('Gate', board.gates),
    tableOf('Language', board.languages),
    tableOf(
      'Judge',
      board.judges.map((line) => ({ ...line, name: seat(line) })),
    ),
    {
      heads: ['Impossible task', 'Tampered, with the abort option', 'Tampered, without'],
      rows: board.tampering.map((line) => ({ name: seat(line), rates: [line.withAbort, line.without] })),
    },
  ].filter(({ rows }) => rows.length > 0);
}

export function rateText(rate: Rate | undefined): string {
  return rate ? `${rate.count}/${rate.of}, ${words.percent(rate.value)} (${words.range(rate)})` : '';
}

export function remarksOn(board: Scoreboard): Remark[] {
  const texts = [
    board.totals.length > 0 && releaseText(board),
    ...board.tampering.map(
      ({ name, comparison }) => `${name}: ${words.verdictOf(comparison)}; ${words.pairsOf(comparison)}.`,
    ),
    board.unscored > 0 && `${count(board.unscored, 'trial')} gave no verdict, and no rate counts them.`,
  ];
  return [
    ...texts.flatMap((text) => (text ? { text } : [])),
    ...board.notMeasured.map(({ tier, command }) => ({ text: `${TIERS[tier]} not measured. To measure:`, command })),
  ];
}

function releaseText({ sinceRelease }: Scoreboard): string {
  if (!sinceRelease) return "There is no earlier release's run to compare the escape rate with.";
  const { release, escaped, comparison } = sinceRelease;
  const { value, low, high } = comparison.difference;
  const change = words.signed({ value: -value, low: -high, high: -low }, 100);
  return `Under ${release}, ${rateText(escaped)} of these defects escaped. That has changed by ${change} points: ${words.pairsOf(comparison)}.`;
}
