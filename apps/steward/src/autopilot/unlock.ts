import type { Merged } from './merged.ts';

export interface LaneState {
  lane: string;
  merged: number;
  reverted: number;
  /** Merged since the last piece that was reverted. */
  streak: number;
  /** What has to happen before it opens. Undefined if it is open. */
  waitsFor: string | undefined;
}

/** A lane is open while every lane before it has a streak of `needed`. So a revert closes the later lanes again. */
export function laneStates(lanes: readonly string[], work: readonly Merged[], needed: number): LaneState[] {
  let waitsFor: string | undefined;
  return lanes.map((lane) => {
    const own = work.filter((one) => one.lane === lane);
    const streak = own.length - 1 - own.findLastIndex(({ isReverted }) => isReverted);
    const reverted = own.filter(({ isReverted }) => isReverted).length;
    const state = { lane, merged: own.length, reverted, streak, waitsFor };
    if (streak < needed) waitsFor ??= `${needed - streak} more merged from ${lane}`;
    return state;
  });
}
