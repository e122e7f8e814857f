export type { EventOf, LedgerEntry, LedgerEvent, PlanDigests, TreeMark } from './events.ts';
export { appendToLedger, eventsOf, LEDGER_FILE, readLedger } from './ledger.ts';
