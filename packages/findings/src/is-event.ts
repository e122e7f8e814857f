import { SEVERITIES, type Severity } from './claim.ts';
import type { LedgerEntry, LedgerEvent } from './events.ts';

const REQUIRED = new Map<unknown, string[]>(
  Object.entries({
    plan_check: ['plans'],
    verification: ['report', 'status', 'tree', 'plans'],
    approval: ['reports', 'tree', 'plans'],
    acceptance: ['accept', 'lifted'],
    override: ['reason', 'refused'],
    completion: ['tree'],
    confirmation: ['action', 'summary', 'by', 'phases', 'accept'],
    review: ['agent', 'verdict', 'declined'],
    finding: ['id', 'agent', 'class', 'severity', 'summary'],
    resolution: ['id', 'agent', 'status'],
    disposition: ['id', 'status', 'reason'],
    proof: ['id', 'test', 'confirmed'],
  } satisfies Record<LedgerEntry['type'], string[]>),
);

const isText = (value: unknown): boolean => typeof value === 'string';
const isMap = (value: unknown): boolean => typeof value === 'object' && value !== null;
const each = (fields: string, holds: (value: unknown) => boolean): [string, typeof holds][] =>
  fields.split(' ').map((field) => [field, holds]);

/** What a field holds, in whichever event it stands. */
const SHAPES = new Map([
  ...each('at batch phase id agent class summary status reason evidence file symbol key pointed', isText),
  ...each('severity', (value) => SEVERITIES.includes(value as Severity)),
  ...each('tree plans lowered downgraded', isMap),
  ...each('accept lifted refused phases also quoted', (value) => Array.isArray(value) && value.every(isText)),
  ...each('declined outvoted', (value) => Array.isArray(value) && value.every(isMap)),
]);

/** Whether a line of the ledger is an event, and not one that an editor or another program has left there. */
export function isEvent(record: unknown): record is LedgerEvent {
  const fields: Record<string, unknown> = Object(record);
  if (fields.v !== 1 || !REQUIRED.get(fields.type)?.every((field) => field in fields)) return false;
  for (const field in fields) if (SHAPES.get(field)?.(fields[field]) === false) return false;
  return true;
}
