import { slugify } from '../names.ts';
import { comparePhaseIds } from '../phase-id.ts';
import type { Line } from '../text/outline.ts';
import { type Mention, phaseHeading, phaseItem, phaseRows } from './mentions.ts';
import type { Layout, Scope } from './scopes.ts';

export type Placed = Mention & { scope: Scope };

/** All that the roadmap says about one phase. The first mention is the one that defines it. */
export type Entry = [Placed, ...Placed[]];

export function gatherEntries(lines: readonly Line[], layout: Layout): Entry[] {
  const mentions = [...lines.map(phaseHeading), ...lines.map(phaseItem), ...phaseRows(lines)].flatMap(
    (mention): Placed[] => {
      if (!mention) return [];
      const around = layout.scopes[mention.line - 1] ?? {};
      const version = mention.milestone?.toLowerCase() ?? around.version;
      const shipped =
        (!mention.milestone && around.shipped) || layout.milestones.get(version ?? '')?.status === 'shipped';
      return around.aside && mention.kind === 'item' ? [] : [{ ...mention, scope: { ...around, version, shipped } }];
    },
  );
  const defining = mentions.filter(({ weak }) => !weak);
  const byId = new Map<string, Entry[]>();
  for (const mention of [...defining, ...mentions.filter(({ weak }) => weak)]) {
    const entries = byId.get(mention.id) ?? [];
    const entry =
      entries.find(([first]) => sameName(first, mention)) ?? entries.find(([first]) => !isReused(first, mention));
    if (entry && (belongs(entry, mention) || defining.length === 0)) entry.push(mention);
    else if (!entry && (!mention.weak || defining.length === 0)) byId.set(mention.id, [...entries, [mention]]);
  }
  return inWorkOrder([...byId.values()].flat());
}

function sameName(a: Placed, b: Placed): boolean {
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

/** A phase has one checkbox. A second item that starts with its number is someone's own note. */
function belongs(entry: Entry, mention: Placed): boolean {
  if (mention.kind === 'item') return sameName(entry[0], mention) || !entry.some(({ kind }) => kind === 'item');
  return (
    !mention.weak ||
    (mention.kind === 'row'
      ? sameName(entry[0], mention) || mention.columns?.status !== undefined
      : !entry.some(({ kind }) => kind === 'heading'))
  );
}

/** Whole phases go in the order of the checklist or the headings, if one lists them all. An inserted phase follows its parent. */
function inWorkOrder(entries: Entry[]): Entry[] {
  entries.sort(([a], [b]) => comparePhaseIds(a.id, b.id));
  const whole = entries.filter(([{ id, scope }]) => !id.includes('.') && !scope.shipped);
  const lineOf = (entry: Entry, kind: Mention['kind']): number | undefined =>
    entry.find((mention) => mention.kind === kind)?.line;
  const kind = (['item', 'heading'] as const).find((candidate) => whole.every((entry) => lineOf(entry, candidate)));
  if (!kind) return entries;
  const ranked = new Set(whole);
  let rank = 0;
  return entries
    .map((entry) => {
      if (ranked.has(entry)) rank = lineOf(entry, kind) ?? 0;
      return { entry, rank: entry[0].scope.shipped ? 0 : rank };
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}
