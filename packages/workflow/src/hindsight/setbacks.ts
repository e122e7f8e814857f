import { eventsOf, type LedgerEvent } from '@pan/findings';
import { type Phase, type Planning, parseUat } from '@pan/planning';
import { ledgerKey } from '../phase/marks.ts';

/** Each way in which built work was sent back, apart from the verifier's gaps. A gate run that wrote nothing is unknown. */
export function setbacksOf(planning: Planning, phase: Phase, ledger: readonly LedgerEvent[]): string[] {
  const key = ledgerKey(phase);
  const refusals = eventsOf(ledger, 'verification', key).flatMap(({ lowered }) => lowered?.by ?? []);
  const reviews = eventsOf(ledger, 'review', key).filter(
    ({ agent, verdict }) => verdict === 'needs_fixes' && !/checker|verifier/.test(agent),
  );
  const issues = triedByHand(planning, phase).filter(
    ({ result, debug_session, moved_from }) => (result === 'issue' || debug_session) && !moved_from,
  );
  return [
    ...(reviews.length > 0 ? [`a review asked for fixes${reviews.length > 1 ? ` ${reviews.length} times` : ''}`] : []),
    ...(refusals.length > 0 ? [`the gate refused it for ${[...new Set(refusals)].join(', ')}`] : []),
    ...(eventsOf(ledger, 'override', key).length > 0 ? ['it was completed by force'] : []),
    ...issues.map(({ name }) => `a person found an issue in "${name}"`),
  ];
}

/** Such a phase has plans for gaps from the start, and they count against the phase that had the issues. */
export function mendsAnother(planning: Planning, phase: Phase): boolean {
  return triedByHand(planning, phase).some(({ moved_from }) => moved_from);
}

function triedByHand(planning: Planning, { notes }: Phase): ReturnType<typeof parseUat>['tests'] {
  return (notes.uat && planning.read(notes.uat, parseUat).value?.tests) || [];
}
