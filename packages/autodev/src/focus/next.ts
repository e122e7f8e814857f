import { count } from '@pan/page/words';
import { isSuspicion, kindOf } from '@pan/workflow/focus';
import { type Decision, type History, type Job, run, stop } from '../decide/decision.ts';
import { escalationAfter, remedyFor } from '../decide/policies.ts';
import { isAgentStep, type Unit } from '../record/unit.ts';

export const FOCUS = 'focus';

/** This many items in a row that the gate would not pass say more about the project than about the items. */
const MOST_MISSES = 3;

export interface FocusWork {
  /** The ids of the items that wait, the most urgent first. */
  queue: string[];
  max_items: number;
  /** Why no item could pass the gate. */
  obstacle?: string | undefined;
}

export interface ItemJob extends Job {
  /** Where the work on the item began. */
  base?: string | null | undefined;
  /** What a judge has said of it. */
  advice?: string | undefined;
}

export type Fate = 'done' | 'declined' | 'set-aside';

/** The next step on the item in hand, or else the first on the most urgent one. Pure. */
export function nextForFocus({ queue, max_items, obstacle }: FocusWork, { all, recent }: History): Decision {
  const current = all.at(-1)?.phase;
  const inHand = current === undefined ? undefined : stepAfter(current, all);
  if (typeof inHand === 'object') return run(inHand);

  const fates = [...fatesOf(all)].filter(([id]) => recent.some(({ phase }) => phase === id)).map(([, fate]) => fate);
  const tried = fates.filter((fate) => fate !== 'declined');
  const misses = tried.length - 1 - tried.lastIndexOf('done');
  const waiting = queue.filter((id) => !all.some(({ phase }) => phase === id));
  const [next] = fates.length < max_items ? waiting : [];
  if (misses >= MOST_MISSES || (!next && misses > 0 && misses === tried.length))
    return stop('no_progress', `The gate passed none of the last ${count(misses, 'item')}. ${tally(fates, waiting)}`);
  if (!next) return stop('complete', fates.length > 0 ? tally(fates, waiting) : 'The scan found no work to take up.');
  return obstacle ? stop('needs_human', obstacle) : run(stepAfter(next, all) as ItemJob);
}

/** What became of each item that was taken up. Undefined while it is in hand. */
export function fatesOf(units: readonly Unit[]): Map<string, Fate | undefined> {
  return new Map(
    [...new Set(units.map(({ phase }) => phase))].map((id) => {
      const step = stepAfter(id, units);
      return [id, typeof step === 'string' ? step : undefined];
    }),
  );
}

/** The distiller (`plan`) goes first on a suspicion, and the reviewer (`verify`) last on a finding. */
function stepAfter(id: string, all: readonly Unit[]): ItemJob | Fate {
  const own = all.filter(({ phase }) => phase === id);
  // A session whose host failed, and a step that a kill cut short, are simply run again.
  const ended = own.filter(({ step, ok, failure }) => (isAgentStep(step) ? ok : failure !== 'interrupted'));
  const last = ended.at(-1);
  const job = (step: Job['step'], more?: Partial<ItemJob>): ItemJob => ({
    phase: id,
    step,
    base: own[0]?.start_commit,
    ...more,
  });

  if (!last) return job(isSuspicion(kindOf(id)) ? 'plan' : 'execute');
  if (last.step === 'set-aside') return 'set-aside';
  if (last.step === 'execute') return job('gate');
  if (last.step === 'plan') return last.delivered ? job('execute', { advice: last.said }) : 'declined';
  if (!isRefusal(last)) return last.step === 'gate' && kindOf(id) === 'finding' ? job('verify') : 'done';

  const failures = ended.filter(isRefusal).map(({ failure = 'incomplete' }) => failure);
  if (!remedyFor(last.failure ?? 'incomplete', failures.length)) return job('set-aside');
  const advice = last.step === 'verify' ? last.said : ended.find(({ step }) => step === 'plan')?.said;
  return job('execute', { reasons: last.reasons, advice, escalation: escalationAfter(failures) });
}

function isRefusal({ step, ok, delivered }: Unit): boolean {
  return step === 'gate' ? !ok : step === 'verify' && !delivered;
}

function tally(fates: readonly (Fate | undefined)[], waiting: readonly string[]): string {
  const of = (fate: Fate): number => fates.filter((one) => one === fate).length;
  const others = [
    [of('set-aside'), 'set aside'],
    [of('declined'), 'left alone by the distiller'],
    [waiting.length, 'still waiting'],
  ].filter(([amount]) => amount !== 0);
  return `${[`${count(of('done'), 'item')} done`, ...others.map((pair) => pair.join(' '))].join(', ')}.`;
}
