import { join } from 'node:path';
import type { Rule } from '../rule.ts';
import { only, reaches, textBefore } from '../target.ts';

const STATE =
  'PAN keeps the state file. Use `pan state update <field> <value>`, `pan state add-decision`, ' +
  '`pan state add-blocker` or `pan state record-session`. `pan phase complete` moves it to the next phase.';

/** By path from the planning folder. */
const RECORDS = Object.entries({
  'findings.jsonl':
    'The findings ledger is written by PAN alone. Record a report with `pan findings record <report> --phase N`. ' +
    'Approvals and overrides are for the user to give.',
  'state.md': STATE,
  'STATE.md': STATE,
  'metrics/cost.jsonl': 'The cost ledger is written by PAN alone. If it looks wrong, leave it and tell the user.',
  'orchestration/trace.json': "PAN counts the conductor's spawns here. Ask for one with `pan conductor spawn <agent>`.",
  'orchestration/abort': 'Only a person lifts an abort. To stop the work, run `pan conductor abort`.',
  '.pan-journal': 'PAN finishes an interrupted edit from this journal. Run the interrupted `pan` command again.',
});

const CONFLICT = /^<{7} /m;

/** Taking a record back from git is allowed, and so is settling a merge conflict in one: no verb does either. */
export const records: Rule = (target, { dir }) => {
  const denial = RECORDS.find(([file]) => reaches(target, join(dir, file)))?.[1];
  if (!denial || only('restore', target)) return undefined;
  return !only('remove', target) && CONFLICT.test(textBefore(target)) ? undefined : denial;
};
