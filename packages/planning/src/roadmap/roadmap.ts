import { comparePhaseIds, isBacklogId } from '../phase-id.ts';
import { LINE_BREAK, type Line, outline, withoutBom } from '../text/outline.ts';
import { itemEnd, readDetails, sectionEnd } from './details.ts';
import { type Entry, gatherEntries } from './entries.ts';
import { phaseItem } from './mentions.ts';
import { type Layout, readLayout } from './scopes.ts';
import { saysDone } from './status-words.ts';
import type { Milestone, Roadmap, RoadmapPhase } from './types.ts';

export function parseRoadmap(text: string, file: string): Roadmap {
  const lines = outline(text, file);
  const source = withoutBom(text).split(LINE_BREAK);
  const layout = readLayout(lines);
  const phases = gatherEntries(lines, layout).map((entry) => toPhase(entry, lines, source, layout));
  const milestone = openMilestone(phases, layout);
  for (const phase of phases) {
    const later =
      phase.milestone !== milestone?.version && layout.milestones.get(phase.milestone ?? '')?.status === 'planned';
    if (later && phase.standing === 'open') phase.standing = 'backlog';
  }
  return { file, milestones: [...layout.milestones.values()], milestone, phases };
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
  const milestone = entry.find(({ scope }) => scope.version)?.scope.version ?? milestoneByRange(id, layout);
  const [shown = { from: line, to: line }] = [...sections, ...checklist];
  return {
    id,
    number,
    name: entry.find(({ name }) => name)?.name ?? '',
    ...standingOf(entry, ticked, milestone, layout),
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

function standingOf(
  entry: Entry,
  ticked: boolean,
  milestone: string | undefined,
  layout: Layout,
): Pick<RoadmapPhase, 'standing' | 'ticked' | 'milestone'> {
  if (isBacklogId(entry[0].id) || entry[0].scope.backlog) return { standing: 'backlog', ticked, milestone };
  const shipped =
    entry.some(({ scope }) => scope.shipped) || layout.milestones.get(milestone ?? '')?.status === 'shipped';
  if (!shipped) return { standing: 'open', ticked, milestone };
  if (entry.some(({ scope }) => scope.folded && scope.shipped)) return { standing: 'shipped', ticked: true, milestone };
  // A phase that was appended under a shipped milestone's heading is not part of what shipped.
  const hasRange = layout.ranges.some(({ version }) => version === milestone);
  const inRange = hasRange && milestoneByRange(entry[0].id, layout) === milestone;
  const unticked = !ticked && entry.some(({ kind }) => kind === 'item');
  const appended = hasRange ? !inRange || unticked : !ticked;
  return appended ? { standing: 'open', ticked } : { standing: 'shipped', ticked: true, milestone };
}

function milestoneByRange(id: string, { ranges }: Layout): string | undefined {
  const within = ranges.filter(
    ({ from, to }) => comparePhaseIds(from, id) <= 0 && (comparePhaseIds(id, to) <= 0 || id.startsWith(`${to}.`)),
  );
  return within.at(-1)?.version;
}

function openMilestone(phases: readonly RoadmapPhase[], { milestones }: Layout): Milestone | undefined {
  const unshipped = [...milestones.values()].filter(({ status }) => status !== 'shipped');
  const open = phases.filter(({ standing }) => standing === 'open');
  const of = (phase: RoadmapPhase | undefined): Milestone | undefined =>
    unshipped.find(({ version }) => version === phase?.milestone);
  const unplanned = open.filter((phase) => of(phase)?.status !== 'planned');
  return (
    unshipped.find(({ status }) => status === 'current') ??
    of(unplanned.find(({ ticked }) => !ticked) ?? unplanned.at(-1) ?? open[0]) ??
    unshipped.find(({ status }) => status === undefined)
  );
}
