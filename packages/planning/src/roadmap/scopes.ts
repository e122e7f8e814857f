import type { Line } from '../text/outline.ts';
import { plain, undecorated } from '../text/syntax.ts';
import { type Mention, phaseHeading, phaseItem } from './mentions.ts';
import { milestoneStatus } from './status-words.ts';
import type { Milestone } from './types.ts';

/** What the headings and `<details>` around a line say about the phases on it. */
export interface Scope {
  version?: string;
  shipped?: boolean;
  backlog?: boolean;
  /** Inside `<details>`. */
  folded?: boolean;
  /** Under a heading such as "To-do" or "Notes", where a checkbox is not the phase's own. */
  aside?: boolean;
}

export interface Layout {
  /** The scope of each line, by index. */
  scopes: Scope[];
  /** The headings that stand for phases. */
  headings: Mention[];
  milestones: Map<string, Milestone>;
  /** From overview items such as "v1.0 MVP - Phases 1-4". */
  ranges: { version: string; from: string; to: string }[];
  /** The line of a shipped milestone's `<details>` that is never closed, so that all after it seems to have shipped. */
  unclosed?: number | undefined;
}

const VERSION = /(?<![\w./-])v\d+(?:\.\d+)*(?![\w/])/i;
const ASIDE = /^\W*(to-?\s?dos?|notes?|open questions|follow-?ups?|risks|reminders|change ?log)\b/i;

export function readLayout(lines: readonly Line[]): Layout {
  const layout: Layout = { scopes: [], headings: [], milestones: new Map(), ranges: [] };
  // A depth of 0 is a <details>, which only its own end closes.
  const open: { depth: number; line: number; scope: Scope }[] = [];
  const enter = (depth: number, title: string, line: number): void => {
    const version = noteMilestone(layout, title, line);
    const outer = open.at(-1)?.scope;
    const status = milestoneStatus(title);
    const scope: Scope = { ...outer, aside: ASIDE.test(title), ...(depth === 0 && { folded: true }) };
    if (version && depth !== 1) scope.version = version;
    if (depth !== 1 && (version || status === 'current'))
      scope.shipped = status === 'shipped' || (!status && outer?.shipped);
    else if (depth !== 1 && /\b(shipped|archived?)\b|^\W*(completed|previous|past) milestones/i.test(title))
      scope.shipped = true;
    if (depth !== 1 && /^\W*(backlog|icebox|parking lot|someday)\b/i.test(title)) scope.backlog = true;
    open.push({ depth, line, scope });
  };
  for (const line of lines) {
    const { heading, text, number } = line;
    if (heading) {
      const phase = phaseHeading(line);
      // Phases often sit at the same level as the milestone heading that introduces them.
      const closes = (top = open.at(-1)): boolean =>
        !!top && (top.depth > heading.depth || (top.depth === heading.depth && !(phase && top.scope.version)));
      while (closes()) open.pop();
      if (phase) layout.headings.push(phase);
      else enter(heading.depth, heading.title, number);
    } else if (line.item) noteOverviewItem(layout, line);
    else if (/^\s*(<details[^>]*>\s*)?<summary/i.test(text)) {
      const title = lines
        .slice(number - 1, number + 3)
        .map((near) => near.text)
        .join(' ');
      enter(0, title.replace(/<\/summary>.*/is, '').replace(/<[^<>]*>/g, ''), number);
    }
    layout.scopes.push(open.at(-1)?.scope ?? {});
    if (/^\s*<\/details>|<\/details>$/i.test(text)) {
      const fold = open.findLastIndex(({ depth }) => depth === 0);
      if (fold >= 0) open.length = fold;
    }
  }
  layout.unclosed = open.find(({ depth, scope }) => depth === 0 && scope.shipped)?.line;
  return layout;
}

function noteOverviewItem(layout: Layout, line: Line): void {
  const { item } = line;
  if (!item || !namesMilestone(item.text) || phaseItem(line)) return;
  // "v1 requirements: 41" is a count.
  if (/^\W*v\d+ \p{Ll}/u.test(item.text)) return;
  const version = noteMilestone(layout, `${item.ticked ? '✅ ' : ''}${item.text}`, line.number);
  const [, from, to] = /Phases?\s(\d+(?:\.\d+)*)(?:\s?[–—-]\s?(\d+(?:\.\d+)*))?/i.exec(item.text) ?? [];
  if (version && from) layout.ranges.push({ version, from, to: to ?? from });
}

function noteMilestone({ milestones }: Layout, title: string, line: number): string | undefined {
  const found = VERSION.exec(title);
  if (!found) return undefined;
  const version = found[0].toLowerCase();
  const after = title.slice(found.index + version.length).replace(/^[\s*:：/—–-]+(roadmap\b[\s:—–-]*)?/i, '');
  const name = plain(after.split(/\*\*|[(（\]✅🚧📋]|\s[—–-]\s/u, 1)[0] ?? '');
  const known = milestones.get(version);
  milestones.set(version, {
    version,
    name: known?.name || name,
    status: known?.status ?? milestoneStatus(title),
    line: known?.line ?? line,
  });
  return version;
}

/** Whether an item of a list starts with a version. */
export function namesMilestone(item: string): boolean {
  return /^(milestone\s)?v\d/i.test(undecorated(item));
}

export function versionIn(text: string): string | undefined {
  return VERSION.exec(text)?.[0].toLowerCase();
}
