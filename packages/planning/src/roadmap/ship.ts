import { comparePhaseIds } from '../phase-id.ts';
import { Draft } from '../text/draft.ts';
import { findHeading, linesUnder, outline } from '../text/outline.ts';
import { lastFilled } from '../text/sections.ts';
import { phaseHeading, phaseItem } from './mentions.ts';
import { namesMilestone, versionIn } from './scopes.ts';

export interface Release {
  version: string;
  name: string;
  date: string;
  phaseIds: readonly string[];
}

/** Marks a milestone as shipped in the roadmap's overview and headings. Its phases stay where they are. */
export function markShipped(text: string, file: string, { version, name, date, phaseIds }: Release): string {
  const lines = outline(text, file);
  const draft = new Draft(text);
  const ids = phaseIds.toSorted(comparePhaseIds);
  const summary = `✅ **${`${version} ${name}`.trim()}** — Phases ${ids[0]}-${ids.at(-1)} (shipped ${date})`;
  const own = lines.filter((line) => versionIn(line.text) === version && !phaseHeading(line) && !phaseItem(line));
  for (const { number } of own.filter((line) => (line.heading?.depth ?? 0) > 1 || /<summary/i.test(line.text))) {
    draft.edit(number, (line) =>
      line.replace(/🚧|🔄|📋/u, '✅').replace(/\b(in progress|current|active|planned)\b/i, 'Shipped'),
    );
  }

  const listed = own.find((line) => namesMilestone(line.item?.text ?? ''));
  if (listed) return draft.edit(listed.number, (line) => `${/^\s*\S+/.exec(line)?.[0]} ${summary}`).toString();
  const overview = findHeading(lines, /^milestones$/i);
  if (overview)
    return draft.insertAfter(lastFilled(draft, overview, linesUnder(lines, overview)), `- ${summary}`).toString();
  const first = lines.find(({ heading }) => (heading?.depth ?? 0) > 1)?.number ?? lines.length;
  return draft.insertAfter(first - 1, '## Milestones', '', `- ${summary}`, '').toString();
}
