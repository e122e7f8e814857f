export {
  bySeverity,
  type Claim,
  type Declined,
  familyOf,
  type Resolution,
  type Severity,
  type Sighting,
  type Verdict,
  type VerdictBlock,
  verdictFor,
} from './claim.ts';
export { type Code, codeIn, digestOf } from './code.ts';
export { disposeOf, findingNamed, type Ruling } from './dispose.ts';
export type { Disposition, EventOf, LedgerEntry, LedgerEvent, PlanDigests, TreeMark } from './events.ts';
export { examine } from './examine.ts';
export { blocks, type Finding, findingsIn } from './findings.ts';
export {
  appendToLedger,
  eventsOf,
  LEDGER_FILE,
  LEDGER_FILES,
  lostEvents,
  readLedger,
  restoreEvents,
} from './ledger.ts';
export type { Receipt } from './receipt.ts';
export { recordFindings, type Submission } from './record.ts';
export { type Suppression, suppressionsOf } from './suppressions.ts';
export { PASSES, type Pass, type Tally, tally } from './tally.ts';
