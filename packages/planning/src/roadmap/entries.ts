import { slugify } from '../names.ts';

import type { Line } from '../text/outline.ts';
import { type Mention, phaseItem, phaseRows } from './mentions.ts';
import type { Layout, Scope } from './scopes.ts';

export type Placed = Mention & { scope: Scope };

/** All that the roadmap says about one phase. The first mention is the one that defines it. */
export type Entry = [Placed, ...Placed[]];

export function gatherEntries(lines: readonly Line[], layout: Layout): Entry[] {
  const items = lines.map(phaseItem).filter((item) => item !== undefined);
  const mentions = [...layout.headings, ...items, ...phaseRows(lines)].flatMap((mention): Placed[] => {
    const around = layout.scopes[mention.line - 1] ?? {};
    const version = mention.milestone?.toLowerCase() ?? around.version;
    const shipped =
      (!mention.milestone && around.shipped) || layout.milestones.get(version ?? '')?.status === 'shipped';
    return around.aside && mention.kind === 'item' ? [] : [{ ...mention, scope: { ...around, version, shipped } }];
  });
  const sure = withoutNotes(mentions.filter(({ weak }) => !weak));
  // A table of phases that is no progress table defines them only where nothing else does.
  const tableOnly = mentions.every(({ kind, weak }) => kind === 'row' && weak);
  const byId = new Map<string, Entry[]>();
  for (const mention of [...sure, ...mentions.filter(({ weak }) => weak)]) {
    const entries = byId.get(mention.id) ?? [];
    const entry =
      entries.find(([first]) => sameName(first, mention)) ?? entries.find(([first]) => !isReused(first, mention));
    if (entry && (belongs(entry, mention) || tableOnly)) entry.push(mention);
    else if (!entry && (!mention.weak || mention.kind === 'heading' || tableOnly))
      byId.set(mention.id, [...entries, [mention]]);
  }
  return [...byId.values()].flat();
}

function sameName(a: Placed, b: Placed): boolean {
  if (a.name === b.name) return a.name !== '';
  const [left, right] = [slugify(a.name), slugify(b.name)];
  return left !== '' && right !== '' && (left.startsWith(right) || right.startsWith(left));
}

/** Some projects start again at phase 1 with each milestone. */
function isReused(a: Placed, b: Placed): boolean {
  if (!a.scope.shipped && !b.scope.shipped) return false;
  if (a.scope.version && b.scope.version) return a.scope.version !== b.scope.version;
  const other = a.scope.shipped ? b : a;
  return !other.scope.shipped && other.name !== '' && (other.kind === 'heading' || !other.done);
}

/** An item under another name than its phase's heading is someone's own note, unless it stands in for a missing one. */
function withoutNotes(mentions: readonly Placed[]): Placed[] {
  const headings = new Map(mentions.filter(({ kind }) => kind === 'heading').map((heading) => [heading.id, heading]));
  const items = mentions.filter(({ kind, id, scope }) => kind === 'item' && headings.has(id) && !scope.shipped);
  const matching = new Set(items.filter((item) => sameName(item, headings.get(item.id) ?? item)));
  const listed = new Set([...matching].map(({ id }) => id));
  const notes = new Set(
    items.filter((item) => !matching.has(item) && (listed.has(item.id) || (listed.size === 0 && !item.bold))),
  );
  return mentions.filter((mention) => !notes.has(mention));
}

/** A phase has one checkbox, and a weak mention describes it only where nothing else does. */
function belongs(entry: Entry, mention: Placed): boolean {
  if (mention.kind === 'item') return sameName(entry[0], mention) || !entry.some(({ kind }) => kind === 'item');
  return (
    !mention.weak ||
    (mention.kind === 'row'
      ? sameName(entry[0], mention) || mention.columns?.status !== undefined
      : !entry.some(({ kind }) => kind === 'heading'))
  );
}
