import { PanError } from '@pan/store';
import { LIMITS, tooLarge } from '../limits.ts';
import { refuseConflict } from '../text/conflict.ts';
import { LINE_BREAK, type Line, outline, withoutBom } from '../text/outline.ts';
import { itemEnd, readDetails, sectionEnd } from './details.ts';
import { type Entry, gatherEntries } from './entries.ts';
import { phaseItem } from './mentions.ts';
import { inWorkOrder } from './order.ts';
import { type Layout, readLayout } from './scopes.ts';
import { openMilestone, standingOf } from './standing.ts';
import { saysDone } from './status-words.ts';
import type { Roadmap, RoadmapPhase } from './types.ts';

export function parseRoadmap(text: string, file: string): Roadmap {
  const lines = outline(text, file);
  const source = withoutBom(text).split(LINE_BREAK);
  refuseConflict(lines, file);
  refuseUnclosed(lines, source, file);
  const layout = readLayout(lines);
  if (layout.unclosed) throw unclosed('<details>', file, layout.unclosed);
  if (Math.max(layout.milestones.size, layout.ranges.length) > LIMITS.milestones)
    throw tooLarge(`it lists more than ${LIMITS.milestones} milestones`, file);
  const phases = inWorkOrder(gatherEntries(lines, layout).map((entry) => toPhase(entry, lines, source, layout)));
  const milestone = openMilestone(phases, layout);
  for (const phase of phases) {
    const later =
      phase.milestone !== milestone?.version && layout.milestones.get(phase.milestone ?? '')?.status === 'planned';
    if (later && phase.standing === 'open') phase.standing = 'backlog';
  }
  return { file, milestones: [...layout.milestones.values()], milestone, phases: inWorkOrder(phases) };
}

/** A fence or comment that is never closed hides the phases after it, which would then seem to be done. */
function refuseUnclosed(lines: readonly Line[], source: readonly string[], file: string): void {
  const start = lines.findLastIndex(({ text }) => text !== '') + 1;
  const hidden = source.slice(start);
  const marks = hidden.map((line) => /```|~~~|<!--|-->/.test(line));
  if (!hidden.slice(marks.lastIndexOf(true) + 1).some((line) => /^(#+|- \[.\]) \**Phase \d/.test(line))) return;
  throw unclosed('code fence or comment', file, start + marks.lastIndexOf(true) + 1);
}

function unclosed(what: string, file: string, line: number): PanError {
  return new PanError('unclosed_block', `${file}: the ${what} at line ${line} is never closed, and hides phases.`, {
    fix: 'Close it, or remove its opening line.',
    file,
    line,
  });
}

function toPhase(entry: Entry, lines: readonly Line[], source: readonly string[], layout: Layout): RoadmapPhase {
  const [{ id, number, line }] = entry;
  const [headings, items, rows] = [only(entry, 'heading'), only(entry, 'item'), only(entry, 'row')];
  const sections = headings.map(({ line: from }) => {
    let to = sectionEnd(lines, from);
    while (/^\s*(---+\s*)?$/.test(source[to - 1] ?? '')) to--;
    return { from, to };
  });
  const checklist = items.map(({ line: from }) => ({ from, to: itemEnd(lines, from, (below) => !!phaseItem(below)) }));
  const body = [...sections, ...checklist].flatMap(({ from, to }) => lines.slice(from, to));
  const { status, plansLabel, statusLabel, planLines, ...details } = readDetails(body, id);
  const ticked = items[0]?.done ?? (saysDone(status ?? '') || entry.some(({ done }) => done));

  const [shown = { from: line, to: line }] = [...sections, ...checklist];
  return {
    id,
    number,
    name: entry.find(({ name }) => name)?.name ?? '',
    ...standingOf(entry, ticked, layout),
    ...details,
    section: source.slice(shown.from - 1, shown.to).join('\n'),
    line,
    places: {
      sections,
      checklist,
      rows: rows.flatMap(({ line, columns }) => (columns ? [{ line, columns }] : [])),
      plansLabel,
      statusLabel,
      planLines,
    },
  };
}

function only(entry: Entry, kind: Entry[0]['kind']): Entry[0][] {
  return entry.filter((mention) => mention.kind === kind);
}
