import type { Planning } from '@pan/planning';
import { loadPrompts } from '@pan/prompts';
import { groupBy, MAIN, type Row } from '@pan/usage';
import { type CatchUpOptions, catchUp } from './catch-up.ts';

export interface Census {
  /** `finished` counts the sessions in which it got as far as a final answer. */
  used: { name: string; sessions: number; finished: number; last_used: string }[];
  never_used: string[];
  never_finished: string[];
}

/** Which of PAN's commands and agents this project has used. It reads local files only. */
export async function takeCensus(
  planning: Planning,
  options?: CatchUpOptions,
): Promise<{ commands: Census; agents: Census; warnings: string[] }> {
  const { ledger, warnings } = await catchUp(planning, options);
  const rows = await ledger.rows();
  const { commands, agents } = loadPrompts();
  return {
    commands: count(
      commands,
      groupBy(rows, ({ agent, command }) => (agent === MAIN && command) || ''),
    ),
    agents: count(
      agents,
      groupBy(rows, ({ agent }) => agent),
    ),
    warnings,
  };
}

function count(prompts: readonly { name: string }[], uses: ReadonlyMap<string, Row[]>): Census {
  const sessionsIn = (rows: Row[]): number => new Set(rows.map(({ session }) => session)).size;
  const used = prompts.flatMap(({ name }) => {
    const rows = uses.get(name);
    if (!rows) return [];
    const last_used = new Date(rows.reduce((last, { at }) => Math.max(last, Date.parse(at)), 0)).toISOString();
    return {
      name,
      sessions: sessionsIn(rows),
      finished: sessionsIn(rows.filter(({ answers }) => answers > 0)),
      last_used,
    };
  });
  return {
    used: used.sort((a, b) => b.sessions - a.sessions),
    never_used: prompts.map(({ name }) => name).filter((name) => !uses.has(name)),
    never_finished: used.filter(({ finished }) => finished === 0).map(({ name }) => name),
  };
}
