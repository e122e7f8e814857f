import { Draft } from '../text/draft.ts';
import { labelOn, setLabel, tick } from '../text/syntax.ts';
import { editCell } from '../text/table.ts';
import { saysDone } from './status-words.ts';
import type { RoadmapPhase } from './types.ts';

export interface PlanProgress {
  /** Ids of the plans that have a summary. */
  done: readonly string[];
  total: number;
}

export function markComplete(text: string, phase: RoadmapPhase, progress: PlanProgress, date: string): string {
  const draft = recordProgress(new Draft(text), phase, progress, 'complete');
  const { checklist, rows, sections, statusLabel } = phase.places;
  for (const { from } of checklist) {
    draft.edit(from, (line) =>
      tick(line) === line ? line : tick(line).replace(/(?<=\S)\s*$/, ` (completed ${date})$&`),
    );
  }
  for (const { line, columns } of rows) {
    draft.edit(line, (row) => editCell(row, columns.status, (cell) => (saysDone(cell) ? cell : 'Complete')));
    draft.edit(line, (row) => editCell(row, columns.completed, (cell) => (/^[-—–]?$/.test(cell) ? date : cell)));
  }
  if (statusLabel) {
    draft.edit(statusLabel, (line) =>
      saysDone(labelOn(line)?.value ?? '') ? line : setLabel(line, `Complete (${date})`),
    );
  } else if (!phase.ticked && checklist.length === 0 && rows.every(({ columns }) => columns.status === undefined)) {
    // The roadmap has no place that could say so yet.
    if (sections[0]) draft.insertAfter(sections[0].from, `**Status:** Complete (${date})`);
    else draft.edit(phase.line, (row) => editCell(row, rows[0]?.columns.phase, (cell) => `✅ ${cell}`));
  }
  return draft.toString();
}

/** Writes how many of a phase's plans are built. Only `markComplete` says that the phase is. */
export function recordProgress(
  draft: Draft,
  { places }: RoadmapPhase,
  { done, total }: PlanProgress,
  word: 'complete' | 'executed',
): Draft {
  if (total === 0) return draft;
  const count = `${done.length}/${total}`;
  for (const { line, planId } of places.planLines) if (done.includes(planId)) draft.edit(line, tick);
  for (const { line, columns } of places.rows) {
    draft.edit(line, (row) =>
      editCell(row, columns.plans, (cell) => cell.replace(/^(?:\d+\s?\/\s?(?:\d+|TBD|\?)|TBD$|[-—–]?$)/i, count)),
    );
  }
  if (places.plansLabel) {
    const isRight = (value: string): boolean =>
      value.startsWith(count) && (word === 'executed' || !value.includes('executed'));
    const counted = /^(?:\[?(?:TBD|to be planned)\]?$|\d+(?:\/\d+)?(?: plans?(?: complete| executed)?|$))/i;
    draft.edit(places.plansLabel, (line) => {
      const value = labelOn(line)?.value ?? '';
      return isRight(value) ? line : setLabel(line, value.replace(counted, `${count} plans ${word}`));
    });
  }
  return draft;
}
