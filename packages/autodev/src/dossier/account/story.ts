import type { Reason } from '@pan/gates';
import type { Tone } from '@pan/page';
import { normalisePhaseId } from '@pan/planning';
import { type Bill, billOf, groupBy, type Row } from '@pan/usage';
import type { RunEvent } from '../../record/events.ts';
import type { RecordedRun } from '../../record/read.ts';
import type { Unit, UnitStart } from '../../record/unit.ts';
import { stopWords } from '../wording.ts';

/** One thing that happened in a run. */
export interface Happening {
  at: string;
  title: string;
  tone: Tone;
  phase?: string;
  attempt?: number;
  /** The gate, a trial merge or CI said no. */
  isRefusal?: boolean;
  ms?: number;
  bill?: Bill | undefined;
  /** The engine's own remark. */
  note?: string | undefined;
  /** An agent's words, on which nothing was decided. */
  said?: string | undefined;
  reasons?: Reason[];
}

// An agent is only named. Whether its work was any good is for the next judge to say.
const ACTORS: Record<string, string> = {
  plan: 'Planner',
  execute: 'Executor',
  verify: 'Verifier',
  review: 'Reviewer',
  merge: 'The trial merge',
  gate: 'The gate',
  ci: 'CI',
  'set-aside': 'Set aside',
};

export function storyOf({ events, units }: RecordedRun, costs: readonly Row[]): Happening[] {
  const ofUnits = groupBy(costs, ({ unit }) => String(unit));
  const finished = new Set(units.map(({ id }) => id));
  const first = events.find(({ type }) => type === 'run-started');
  return events.flatMap((event: RunEvent): Happening | [] => {
    const { at } = event;
    switch (event.type) {
      case 'run-started':
        return event === first ? [] : { at, title: 'Resumed', tone: 'plain' };
      case 'unit-started':
        return finished.has(event.id) ? [] : { ...placeOf(event), title: `${actorOf(event)} began`, tone: 'warn' };
      case 'unit-finished':
        return ofUnit(event.unit, event.report?.ok, ofUnits.get(String(event.unit.id)));
      case 'waiting':
        return { at, title: 'Waited', tone: 'warn', note: event.why, ms: Date.parse(event.until) - Date.parse(at) };
      case 'run-stopped': {
        const { title, tone } = stopWords(event.stop_reason);
        return { at, title, tone, note: event.stop_reason === 'complete' ? undefined : event.message };
      }
      default:
        return [];
    }
  });
}

function ofUnit(unit: Unit, hasPassed: boolean | undefined, costs: Row[] | undefined): Happening {
  const reasons = [...(unit.reasons ?? []), ...(unit.merges?.flatMap((merge) => merge.reasons ?? []) ?? [])];
  const isJudge = ['gate', 'merge', 'ci'].includes(unit.step);
  const isSound = hasPassed ?? (unit.ok && !unit.failure);
  const isRefusal = !isSound && isJudge && reasons.length > 0;
  const cause = unit.failure && !isRefusal ? `: ${unit.failure.replaceAll('_', ' ')}` : '';
  return {
    ...placeOf(unit),
    title: actorOf(unit) + (isSound ? (isJudge ? ' passed' : '') : ` ${isRefusal ? 'refused' : 'fell short'}${cause}`),
    tone: isSound ? (isJudge ? 'good' : 'plain') : isRefusal && unit.failure !== 'approval' ? 'bad' : 'warn',
    isRefusal,
    ms: Date.parse(unit.ended_at) - Date.parse(unit.started_at),
    bill: costs && billOf(costs),
    note: unit.undone?.length ? `PAN undid what the agent had no say in: ${unit.undone.join('; ')}.` : undefined,
    said: unit.said,
    reasons: [...new Map(reasons.map((reason) => [JSON.stringify(reason), reason])).values()],
  };
}

function placeOf({ started_at, phase, attempt }: UnitStart): Pick<Happening, 'at' | 'phase' | 'attempt'> {
  return { at: started_at, phase: normalisePhaseId(phase) ?? phase, attempt };
}

function actorOf({ step, plan }: UnitStart): string {
  return `${ACTORS[step] ?? step}${plan ? ` of plan ${plan}` : ''}`;
}
