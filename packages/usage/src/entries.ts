import { listPrices } from './rates.ts';
import { groupBy, sum, sumTokens, type Tokens, type Usage } from './tokens.ts';

/** What a session was started for, if PAN started it. */
export interface Labels {
  run?: string | undefined;
  unit?: string | number | undefined;
  phase?: string | undefined;
  plan?: string | undefined;
  step?: string | undefined;
}

/** One agent's use of one model, within a session, a command and a day. */
export interface Entry extends Pick<Usage, 'agent' | 'model' | 'requests' | 'command' | 'phase'> {
  /** Of the last response. */
  at: string;
  tokens: Tokens;
  /** How often the agent ended its turn. */
  answers: number;
  /** Undefined if the model has no price. */
  usd?: number | undefined;
}

export type Row = Entry & Labels & { host: string; session: string };

/** Each response is priced before they are added up, since a long prompt costs more. */
export function entriesOf(usage: readonly Usage[]): Entry[] {
  const priced = usage.map((one) => ({ ...one, usd: one.usd ?? listPrices.price(one) }));
  const groups = groupBy(priced, ({ at, agent, model, command, phase, usd }) =>
    JSON.stringify([dayOf(at), agent, model, command, phase, usd === undefined]),
  );
  return [...groups.values()].map((group) => {
    const { at, agent, model, command, phase, usd } = group.reduce((last, one) => (one.at > last.at ? one : last));
    return {
      ...{ at, agent, model, command, phase },
      tokens: sumTokens(group),
      requests: sum(group, ({ requests }) => requests),
      answers: group.filter(({ isFinal }) => isFinal).length,
      usd: usd === undefined ? undefined : sum(group, (one) => one.usd ?? 0),
    };
  });
}

/** The day in this machine's time zone, as `2027-01-31`. */
export function dayOf(time: string | Date): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function startOfDay(time: Date = new Date()): string {
  return new Date(`${dayOf(time)}T00:00`).toISOString();
}

/** `03` and `3` are one phase. */
export function plainPhase(phase: string): string {
  return phase.replace(/(^|\.)0+(?=\d)/g, '$1').toUpperCase();
}
