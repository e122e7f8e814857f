import { PanError } from '@pan/store';
import { type Code, contentOf } from './code.ts';
import type { Disposition } from './events.ts';
import { type Finding, findingsIn, idsOf } from './findings.ts';
import { amendLedger } from './ledger.ts';

export interface Ruling {
  status: Disposition;
  reason: string;
  /** Who rules. */
  by?: string | undefined;
}

/** Closes a finding on a person's word. */
export async function disposeOf(planningDir: string, typed: string, ruling: Ruling, code: Code): Promise<Finding> {
  if (!/[\p{L}\p{N}]/u.test(ruling.reason)) {
    throw new PanError('usage', 'A disposition needs a reason.', {
      fix: 'Say why with --reason "...". It goes on the record.',
    });
  }
  const events = await amendLedger(planningDir, (seen) => {
    const { id, status, phases, file } = findingNamed(findingsIn(seen), typed);
    if (status === 'fixed') {
      throw new PanError('already_fixed', `${id} is fixed.`, { fix: '`pan findings list` shows what is open.' });
    }
    return [{ type: 'disposition', phase: phases.at(-1) ?? '', id, ...ruling, content: contentOf(code, file) }];
  });
  return findingNamed(findingsIn(events), typed);
}

/** The finding with this id, or with the only id that starts so. */
export function findingNamed(findings: readonly Finding[], typed: string): Finding {
  const start = `f-${typed.trim().toLowerCase().replace(/^f-/, '')}`;
  const named = start === 'f-' ? [] : findings.filter((one) => idsOf(one).some((id) => id.startsWith(start)));
  const [finding, rival] = named;
  if (finding && !rival) return finding;
  const ids = named.slice(0, 5).map(({ id }) => id);
  const message = rival
    ? `Several ids start with "${typed}": ${ids.join(', ')}${named.length > ids.length ? ' and more' : ''}.`
    : `No finding has the id "${typed}".`;
  throw new PanError('unknown_finding', message, { fix: 'Take the id from `pan findings list`.' });
}
