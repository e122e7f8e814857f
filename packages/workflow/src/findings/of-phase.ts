import { bySeverity, type Finding, findingsIn, type LedgerEvent } from '@pan/findings';
import { type PhaseListing, type Planning, phaseOfDirectory } from '@pan/planning';
import { ledgerKey } from '../phase/marks.ts';

/** The findings that were reported in a phase, gravest first. */
export function findingsOfPhase(planning: Planning, phase: PhaseListing, ledger: readonly LedgerEvent[]): Finding[] {
  return findingsIn(ledger)
    .filter(belongsTo(planning, phase, ledger))
    .sort(bySeverity);
}

/** Renaming or renumbering a phase's folder does not shed its findings. */
export function belongsTo(
  planning: Planning,
  phase: PhaseListing,
  ledger: readonly LedgerEvent[],
): (finding: Finding) => boolean {
  const own = ledgerKey(phase);
  const completed = new Set(ledger.filter(({ type }) => type === 'completion').map((event) => event.phase));
  const slugOf = (key: string): string => key.replace(/^.*?\d[^-]*-?/, '');
  const isOwn = (key: string): boolean => {
    if (key === own || completed.has(key)) return key === own;
    const current = planning.phases().map(ledgerKey);
    if (current.includes(key)) return false;
    const heir = current.find((other) => slugOf(key) !== '' && slugOf(other) === slugOf(key));
    return heir ? heir === own : phaseOfDirectory(key) === phaseOfDirectory(own);
  };
  const answers = new Map<string, boolean>();
  return ({ phases }) => phases.some((key) => answers.get(key) ?? answers.set(key, isOwn(key)).get(key));
}
