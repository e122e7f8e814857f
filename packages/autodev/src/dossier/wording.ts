import type { Tone } from '@pan/page';
import type { TraceResult } from '@pan/planning';
import type { StopReason } from '../record/events.ts';
import type { PhaseAccount, PhaseState } from './account/phase.ts';

export const SCRIPTED =
  'The agent in this run was scripted: no model took part. The gates, the tests and git were real.';

const STOPS: Record<StopReason, [string, Tone]> = {
  complete: ['Finished', 'good'],
  needs_human: ['Stopped for a person', 'warn'],
  spec_conflict: ['Stopped: a plan contradicts a test', 'warn'],
  no_progress: ['Stopped: no progress', 'bad'],
  breaker: ['Stopped: refused too often', 'bad'],
  budget_usd: ['Stopped at its budget', 'warn'],
  forecast_exceeded: ['Stopped: dearer than forecast', 'warn'],
  max_units: ['Stopped at its limit of steps', 'warn'],
  timeout: ['Stopped: out of time', 'warn'],
  aborted: ['Interrupted', 'warn'],
  host_error: ['Stopped: the host failed', 'bad'],
};

export function stopWords(reason: StopReason | undefined): { title: string; tone: Tone } {
  const [title, tone] = (reason && STOPS[reason]) ?? ['Still running, or killed', 'warn'];
  return { title, tone };
}

export const STATES: Record<PhaseState, [string, Tone]> = {
  complete: ['complete', 'good'],
  forced: ['forced', 'warn'],
  ticked: ['ticked, no gate on record', 'plain'],
  passed: ['passed, not yet complete', 'warn'],
  needs_person: ['needs a person', 'warn'],
  refused: ['refused', 'bad'],
  started: ['in progress', 'plain'],
  planned: ['planned', 'plain'],
  pending: ['not started', 'plain'],
};

export const RESULTS: Record<TraceResult, [string, Tone]> = {
  passed: ['passed', 'good'],
  failed: ['failed', 'bad'],
  not_checked: ['not checked', 'plain'],
  not_applicable: ['needs no test', 'plain'],
};

export const HEADINGS = { phase: 'Phase', item: 'Item' };

export function titleOf({ number, name }: Pick<PhaseAccount, 'number' | 'name'>): string {
  return name ? `${labelOf(number)}: ${name}` : labelOf(number);
}

/** A run may also work on items that are not phases, and have names of their own. */
export function labelOf(phase: string): string {
  return /^\d/.test(phase) ? `Phase ${phase}` : phase;
}

/** A requirement that several phases share is proven only if it is in each. */
export function proofOf(phases: readonly PhaseAccount[]): { proven: number; total: number } {
  const testable = phases
    .flatMap(({ requirements }) => requirements)
    .filter(({ result }) => result !== 'not_applicable');
  const total = new Set(testable.map(({ id }) => id)).size;
  return {
    total,
    proven: total - new Set(testable.filter(({ result }) => result !== 'passed').map(({ id }) => id)).size,
  };
}

export function duration(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 59_500) return ms < 950 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 1000)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Times are in UTC, since the page goes to other people. */
export function dayAndTime(at: string): string {
  return `${at.slice(0, 10)} ${at.slice(11, 16)} UTC`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}
