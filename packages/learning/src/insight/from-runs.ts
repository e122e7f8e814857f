import { listRuns, type RecordedRun, readRun, type Unit } from '@pan/autodev';
import { PanError } from '@pan/store';
import type { Place } from './place.ts';
import type { Kind, Signal } from './signal.ts';

const LATEST_RUNS = 50;
const AGENTS: Record<string, string | undefined> = {
  plan: 'pan-planner',
  execute: 'pan-executor',
  verify: 'pan-verifier',
};
/** The gate's codes for work that is missing, as opposed to wrong. */
const GAP = /missing|untested|stub_found|reconcile_failed|verification_failed|not_covered|survived/;

/** The label of the unit in which an experiment's idea becomes a roadmap. */
export const IDEA = 'idea';

/** Undefined for a step of the loop's own. */
export function agentOf({ phase, step }: Pick<Unit, 'phase' | 'step'>): string | undefined {
  return phase === IDEA ? 'pan-roadmapper' : AGENTS[step];
}

export function runsIn({ planning, records }: Place): Promise<RecordedRun[]> {
  return readableRuns(planning.disk.path(records), LATEST_RUNS);
}

/** Of a planning folder's `latest` runs. One whose blackbox has lost its start does not keep the rest from being read. */
export async function readableRuns(dir: string, latest: number): Promise<RecordedRun[]> {
  const runs = listRuns(dir)
    .slice(-latest)
    .map((id) => readRun(dir, id).catch((error) => (error instanceof PanError ? [] : Promise.reject(error))));
  return (await Promise.all(runs)).flat();
}

export function signalsOfRun({ id, units }: RecordedRun, { records }: Place): Signal[] {
  const done = new Set<string>();
  const refused = new Set<string>();
  return units.flatMap((unit) => {
    const work = `${unit.phase} ${unit.step} ${unit.plan}`;
    const wasDone = done.has(work);
    if (unit.delivered) done.add(work);
    const where = { source: `${records}/autodev/${id}/blackbox.jsonl, unit ${unit.id}`, at: unit.ended_at };
    // A run that is resumed gates its work again. Unless a session or a commit lies between, that is the same refusal.
    if (agentOf(unit)) refused.clear();
    const keyOf = ({ summary }: Unplaced): string => `${work} ${unit.start_commit} ${summary}`;
    const fresh = refusalsOf(unit).filter((signal) => !refused.has(keyOf(signal)));
    for (const signal of fresh) refused.add(keyOf(signal));
    return [...fresh, ...troubleOf(unit, wasDone)].map((signal) => ({ ...signal, ...where }));
  });
}

type Unplaced = Omit<Signal, 'source' | 'at'>;

function refusalsOf({ phase, reasons = [], merges = [] }: Unit): Unplaced[] {
  const all = [...reasons, ...merges.flatMap((merge) => merge.reasons ?? [])];
  // Forty failing tests are one refusal.
  const byCode = new Map(
    all.toReversed().map((reason) => [[reason.code, reason.rule].filter(Boolean).join(', '), reason]),
  );
  return [...byCode].flatMap(([name, { code, message, file }]): Unplaced[] => {
    if (code === 'approval_missing') return [];
    const step = /^plan_|^requirement_/.test(code)
      ? 'plan'
      : /^verification_(?!failed)/.test(code)
        ? 'verify'
        : 'execute';
    const detail = `Phase ${phase}: ${file && !message.includes(file) ? `${file}: ` : ''}${message}`;
    return [{ kind: GAP.test(code) ? 'gap' : 'error', summary: `The gate found ${name}`, agent: AGENTS[step], detail }];
  });
}

function* troubleOf(unit: Unit, wasDone: boolean): Generator<Unplaced> {
  const { phase, ok, failure, delivered, undone, said = '', cost_usd: usd } = unit;
  const agent = agentOf(unit);
  if (!agent || failure === 'interrupted') return;
  const signal = (kind: Kind, summary: string, detail: string): Unplaced => {
    return { kind, summary: `A session of ${agent} ${summary}`, agent, detail: `Phase ${phase}: ${detail}` };
  };
  if (undone) yield signal('error', 'changed what it had no right to', undone.join('; '));
  if (!ok) yield { ...signal('error', `failed with ${failure}`, said), usd };
  else if (!delivered) yield { ...signal('gap', 'ended without the file that it was for', said), usd };
  else if (wasDone) yield { ...signal('repeat', 'had to go over finished work again', said), usd };
}
