import { bySeverity, type Finding, findingsIn, type LedgerEvent } from '@pan/findings';
import { type PhaseListing, type Planning, phaseOfDirectory } from '@pan/planning';
import { ledgerKey } from '../phase/marks.ts';

export type FindingsByPhase = (phase: PhaseListing) => Finding[];

/** The findings that were reported in a phase, gravest first. */
export function findingsOfPhase(planning: Planning, phase: PhaseListing, ledger: readonly LedgerEvent[]): Finding[] {
  return findingsByPhase(planning, ledger)(phase);
}

/** The same for many phases, from one reading of the ledger. */
export function findingsByPhase(planning: Planning, ledger: readonly LedgerEvent[]): FindingsByPhase {
  const [findings, isOf] = [findingsIn(ledger), ownership(planning, ledger)];
  return (phase) => findings.filter(isOf(phase)).sort(bySeverity);
}

/** Tells whether a finding is a phase's. Renaming or renumbering the phase's folder does not shed it. */
export function ownership(
  planning: Planning,
  ledger: readonly LedgerEvent[],
): (phase: PhaseListing) => (finding: Finding) => boolean {
  const completed = new Set(ledger.filter(({ type }) => type === 'completion').map((event) => event.phase));
  let current: string[] | undefined;
  const heirOf = (key: string): string | undefined => {
    if (completed.has(key)) return key;
    current ??= planning.places().map(ledgerKey);
    return current.includes(key) ? key : current.find((other) => slugOf(key) !== '' && slugOf(other) === slugOf(key));
  };
  const heirs = new Map<string, string | undefined>();
  return (phase) => {
    const own = ledgerKey(phase);
    const isOwn = (key: string): boolean => {
      if (key === own) return true;
      if (!heirs.has(key)) heirs.set(key, heirOf(key));
      const heir = heirs.get(key);
      return heir ? heir === own : phaseOfDirectory(key) === phaseOfDirectory(own);
    };
    return ({ phases }) => phases.some(isOwn);
  };
}

function slugOf(key: string): string {
  return key.replace(/^.*?\d[^-]*-?/, '');
}
