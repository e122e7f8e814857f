import { findingsIn, LEDGER_FILE, readLedger } from '@pan/findings';
import { CostLedger, groupBy } from '@pan/usage';
import type { Place } from './place.ts';
import type { Signal } from './signal.ts';

/** Agents that a phase needs once, if all goes well. */
const ONCE_A_PHASE = ['pan-planner', 'pan-plan-checker', 'pan-reviewer', 'pan-verifier'];

/** What judges found, unless a person dismissed it. */
export async function signalsOfFindings({ planning, records }: Place): Promise<Signal[]> {
  const findings = findingsIn(await readLedger(planning.disk.path(records)));
  return findings
    .filter(({ status }) => status !== 'dismissed')
    .map(({ id, class: kind, agents, file, summary, since }) => ({
      kind: agents.includes('pan-verifier') || kind === 'test_gap' ? 'gap' : 'error',
      summary: `A judge found a fault of the class ${kind}`,
      agent: agents.includes('pan-plan-checker') ? 'pan-planner' : 'pan-executor',
      source: `${records}/${LEDGER_FILE}, finding ${id}`,
      at: since,
      detail: [file, summary].filter(Boolean).join(': '),
    }));
}

/** What the hosts' own records show of sessions that neither the loop nor a hook has `traced`. */
export async function signalsOfUsage({ planning, records }: Place, traced: ReadonlySet<unknown>): Promise<Signal[]> {
  const ledger = CostLedger.of({ dir: planning.disk.path(records), config: () => planning.config() });
  const rows = (await ledger.rows()).filter(
    ({ run, session, agent, phase }) => !run && phase && !traced.has(session) && ONCE_A_PHASE.includes(agent),
  );
  return [...groupBy(rows, ({ session, agent, phase }) => `${session} ${agent} ${phase}`).values()].flatMap((group) => {
    const answers = group.reduce((sum, row) => sum + row.answers, 0);
    const usd = group.reduce((sum, row) => sum + (row.usd ?? 0), 0);
    const last = group.at(-1);
    if (!last || answers < 2) return [];
    return {
      kind: 'repeat',
      summary: `${last.agent} worked on one phase more than once`,
      agent: last.agent,
      source: `${records}/metrics/cost.jsonl, session ${last.session}`,
      at: last.at,
      detail: `Phase ${last.phase}: ${answers} times`,
      usd: (usd * (answers - 1)) / answers,
    };
  });
}
