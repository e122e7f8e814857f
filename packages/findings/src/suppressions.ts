import { familyOf, isBlocking, type Sighting } from './claim.ts';
import { type Code, contentOf } from './code.ts';
import { type Finding, isNeverSuppressed } from './findings.ts';

/** What a person's dismissals in one file have taught. */
export interface Suppression {
  file: string;
  class: string;
  /**
   * A `candidate` quiets the one finding that was dismissed. An `active` one also quiets new findings of the class,
   * short of high. Either is `retired` once the file changes.
   */
  status: 'candidate' | 'active' | 'retired';
  dismissals: { id: string; summary: string; reason: string }[];
}

const DISMISSALS_TO_LEARN = 2;

export function suppressionsOf(findings: readonly Finding[], code: Code): Suppression[] {
  const groups = new Map<string, Suppression>();
  for (const finding of findings) {
    const { id, file, summary, status, disposition } = finding;
    if (!file || !disposition || disposition.learned || status !== 'dismissed' || isNeverSuppressed(finding)) continue;
    const isRetired = disposition.content !== contentOf(code, file);
    const family = familyOf(finding.class);
    const key = [file, family, isRetired].join('\0');
    const group = groups.get(key) ?? { file, class: family, status: 'candidate', dismissals: [] };
    groups.set(key, group);
    group.dismissals.push({ id, summary, reason: disposition.reason });
    if (isRetired) group.status = 'retired';
    else if (group.dismissals.length >= DISMISSALS_TO_LEARN) group.status = 'active';
  }
  return [...groups.values()];
}

/** Why a new finding starts out dismissed, if it does. */
export function suppressionFor(seen: Sighting, suppressions: readonly Suppression[]): string | undefined {
  const rule = suppressions.find(
    ({ file, class: family, status }) => status === 'active' && file === seen.file && family === familyOf(seen.class),
  );
  if (!rule || isBlocking(seen) || seen.key !== undefined) return undefined;
  return `${rule.dismissals.length} ${rule.class} findings in this file were dismissed, and it has not changed since.`;
}
