import { Draft } from '../text/draft.ts';
import { findHeading, linesUnder, outline } from '../text/outline.ts';
import { lastFilled } from '../text/sections.ts';
import { type Table, tableRow, tablesIn } from '../text/table.ts';
import { isProgress, progressColumns } from './mentions.ts';
import { readLayout } from './scopes.ts';
import type { Roadmap, RoadmapPhase } from './types.ts';

export interface NewPhase {
  id: string;
  number: string;
  title: string;
  goal?: string;
  /** The phase that it depends on and is placed after. */
  after?: RoadmapPhase;
}

/** Adds a phase to each of the roadmap's lists, in the way that its neighbours are written. */
export function addToRoadmap(text: string, roadmap: Roadmap, phase: NewPhase): string {
  const lines = outline(text, roadmap.file);
  const draft = new Draft(text);
  const upTo = roadmap.phases.slice(0, roadmap.phases.findIndex(({ line }) => line === phase.after?.line) + 1);
  const { scopes } = readLayout(lines);
  const isOpen = (line: number): boolean => !(scopes[line - 1]?.folded && scopes[line - 1]?.shipped);
  const nearest = (kind: 'checklist' | 'sections'): { from: number; to: number } | undefined =>
    upTo.flatMap(({ places }) => places[kind].slice(0, 1)).findLast(({ from }) => isOpen(from));

  const item = nearest('checklist');
  if (item) {
    const [, marker = '- ', bold = ''] = /^(\s*[-*+] )?.*?(\*\*)?Phase/.exec(draft.line(item.from)) ?? [];
    draft.insertAfter(item.to, `${marker}[ ] ${bold}Phase ${phase.number}: ${phase.title}${bold}`);
  }
  const tables = tablesIn(lines);
  const progress = tables.findLast((table) => isProgress(progressColumns(table)));
  const tableOnly =
    !progress &&
    phase.after !== undefined &&
    roadmap.phases.every(({ places }) => places.checklist.length + places.sections.length === 0);
  const table =
    progress ??
    (tableOnly ? tables.find(({ rows }) => rows.some(({ line }) => line === phase.after?.line)) : undefined);
  if (table)
    addRow(draft, table, upTo, tableOnly && phase.goal ? { ...phase, title: `${phase.title} — ${phase.goal}` } : phase);
  // A heading would become the only phase of such a roadmap.
  if (tableOnly) return draft.toString();

  const section = nearest('sections');
  const depth = lines[(section?.from ?? 0) - 1]?.heading?.depth ?? 3;
  const details = findHeading(lines, /^phase details/i) ?? findHeading(lines, /^phases$/i);
  const after = section?.to ?? (details ? lastFilled(draft, details, linesUnder(lines, details)) : draft.end);
  const label = /\*\*Goal\*\*:/.test(text) ? (name: string) => `**${name}**:` : (name: string) => `**${name}:**`;
  return draft
    .insertAfter(
      after,
      '',
      `${'#'.repeat(depth)} Phase ${phase.number}: ${phase.title}`,
      `${label('Goal')} ${phase.goal ?? 'TBD'}`,
      `${label('Depends on')} ${phase.after ? `Phase ${phase.after.number}` : 'Nothing'}`,
      `${label('Requirements')} TBD`,
      `${label('Plans')} TBD`,
    )
    .toString();
}

function addRow(draft: Draft, table: Table, upTo: readonly RoadmapPhase[], phase: NewPhase): void {
  const columns = progressColumns(table);
  if (!columns) return;
  const own = new Set(table.rows.map(({ line }) => line));
  const above = upTo.flatMap(({ places }) => places.rows).findLast(({ line }) => own.has(line));
  const cells = table.headers.map(() => '-');
  const fill = (column: number | undefined, cell = '-'): void => {
    if (column !== undefined) cells[column] = cell;
  };
  fill(columns.name, phase.title);
  fill(columns.phase, columns.name === undefined ? `${phase.number}. ${phase.title}` : phase.number);
  fill(columns.milestone, phase.after?.standing === 'open' ? phase.after.milestone : undefined);
  fill(columns.plans, '0/TBD');
  fill(columns.status, 'Not started');
  draft.insertAfter(above?.line ?? table.rows.at(-1)?.line ?? table.line + 1, tableRow(cells));
}
