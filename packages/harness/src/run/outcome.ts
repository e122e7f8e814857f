import type { Drift, Exchange } from '@pan/model-double';
import { messageOf } from '../outcomes.ts';
import type { CheckResult, Trial } from './log.ts';

export type Outcome = Pick<Trial, 'status' | 'reason' | 'checks' | 'drift'>;

/** One sure failure decides, even if another check could not be made. */
export function outcomeOf(checks: CheckResult[]): Outcome {
  const worst = checks.find(({ status }) => status === 'failed') ?? checks.find(({ status }) => status === 'error');
  return { status: worst?.status ?? 'passed', reason: worst && `${worst.name}: ${worst.detail}`, checks };
}

export function mishap(error: unknown): Outcome {
  return {
    status: (error as Error)?.name === 'Unavailable' ? 'skipped' : 'error',
    reason: messageOf(error),
    checks: [],
  };
}

/** Where the model could not answer, the checks say nothing about the product, whichever way they went. */
export function withModelTrouble(outcome: Outcome, exchanges: readonly Exchange[]): Outcome {
  const drift = causesOfDrift(exchanges);
  if (drift.length > 0)
    return { status: 'drift', reason: drift.map(({ message }) => message).join('\n'), checks: [], drift };
  const wasMended = (failed: Exchange, index: number): boolean =>
    exchanges
      .slice(index)
      .some(({ status, prompt, turn }) => status === 200 && prompt === failed.prompt && turn === failed.turn);
  const trouble = exchanges.find((exchange, index) => exchange.trouble && !wasMended(exchange, index))?.trouble;
  return trouble ? { status: 'error', reason: trouble, checks: [] } : outcome;
}

/** Once a request is refused, all that follows goes differently. Only a changed prompt file is then still a cause. */
function causesOfDrift(exchanges: readonly Exchange[]): Drift[] {
  const refused = exchanges.find(({ drift, status }) => drift && status !== 200);
  const causes = exchanges.flatMap((exchange) => {
    const { drift } = exchange;
    return drift && (drift.file || exchange === refused) ? drift : [];
  });
  return causes.filter(
    ({ agent, file }, index) => causes.findIndex((other) => other.agent === agent && other.file === file) === index,
  );
}
