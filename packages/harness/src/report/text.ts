import { stripVTControlCharacters } from 'node:util';
import type { Comparison } from '../score/compare.ts';
import type { Row } from '../score/rows.ts';
import type { Score } from '../score/score.ts';
import type { Scoreboard } from '../scoreboard/board.ts';
import type { Estimate } from '../stats/index.ts';
import { rateTables, rateText, remarksOn } from './scoreboard.ts';
import * as words from './words.ts';

const WIDTH = 20;

export function textReport(score: Score): string {
  const { rows, controls, comparisons, measureWith, scoreboard } = score;
  const listed = rows.filter(({ onScoreboard }) => !onScoreboard);
  // The other arms are there to be beaten.
  const judged = rows.filter(({ arm }) => arm === score.run.arms?.[0]);
  const problems = [
    ...rows.flatMap((row) =>
      row.problems
        .filter(({ status }) => status !== 'failed' || judged.includes(row))
        .map((problem) => told(`${words.nameOf(row)}: ${words.seedsOf(problem)}`, problem.text, problem.folder)),
    ),
    ...controls.flatMap(({ id, problem, ...where }) =>
      problem ? told(`${words.nameOf(where)}: control ${id}`, problem) : [],
    ),
  ];
  const paragraphs = [
    listed.length > 0 &&
      aligned([['Scenario', 'Model', 'Passed', '95% interval', '', 'Result'], ...listed.map(cellsOf)]),
    ...problems,
    ...(scoreboard ? scoreboardText(scoreboard) : []),
    ...comparisons.map(comparisonText),
    measureWith && `${words.NOT_MEASURED} for ${words.unmeasured(score)}. To measure it:\n  ${measureWith}`,
    words.caveats(score),
    `${words.headline(score)}. ${words.totals(score)}`,
  ];
  return stripVTControlCharacters(paragraphs.filter(Boolean).join('\n\n'));
}

function scoreboardText(board: Scoreboard): string[] {
  return [
    ...rateTables(board).map(({ heads, rows }) =>
      aligned([heads, ...rows.map(({ name, rates }) => [name, ...rates.map(rateText)])]),
    ),
    ...remarksOn(board).map(({ text, command }) => (command ? told(text, command) : text)),
  ];
}

function cellsOf(row: Row): string[] {
  const { rate, model } = row;
  const interval = rate ? [drawn(rate), words.range(rate)] : ['', ''];
  return [words.nameOf(row), words.MODELS[model], words.passesOf(row), ...interval, words.resultOf(row)];
}

function drawn({ value, low, high }: Estimate): string {
  const cell = (share: number): number => Math.min(WIDTH - 1, Math.floor(share * WIDTH));
  const mark = (at: number): string => (at === cell(value) ? '●' : at >= cell(low) && at <= cell(high) ? '━' : '·');
  return Array.from({ length: WIDTH }, (_, at) => mark(at)).join('');
}

function aligned(lines: string[][]): string {
  const width = (column: number): number => Math.max(...lines.map((cells) => cells[column]?.length ?? 0));
  const widths = lines[0]?.map((_, column) => width(column)) ?? [];
  return lines
    .map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

function told(title: string, text: string, folder?: string): string {
  return `${title}\n${[text, folder && `Kept in ${folder}`].filter(Boolean).join('\n').replace(/^/gm, '  ')}`;
}

function comparisonText(comparison: Comparison): string {
  const metrics = Object.entries(comparison.metrics).map(([name, gap]) => [name, words.signed(gap)]);
  const gaps = aligned([['pass rate', `${words.signed(comparison.difference, 100)} points`], ...metrics]);
  return told(words.verdictOf(comparison), `${words.pairsOf(comparison)}\n${gaps}`);
}
