import { basename } from 'node:path';
import { readLedger } from '@pan/findings';
import { count } from '@pan/page/words';
import { normalisePhaseId, type Planning } from '@pan/planning';
import { type Bill, billOf, billsBy, CostLedger, groupBy, type Row, type Share } from '@pan/usage';
import type { Project } from '@pan/workflow';
import { findingsByPhase } from '@pan/workflow';
import { ledgerKey } from '@pan/workflow/steps';
import { asOf } from '../as-of.ts';
import { FOCUS } from '../focus/next.ts';
import { shelfOf } from '../focus/source.ts';
import type { StopReason } from '../record/events.ts';
import type { RecordedRun } from '../record/read.ts';
import { noticesOf } from '../record/unit.ts';
import { commitsOf, type RunCommits } from './account/commits.ts';
import { costsOf } from './account/costs.ts';
import { type Need, needsOf } from './account/needs.ts';
import { accountOf, isDone, type Judgement, type PhaseAccount, type Records } from './account/phase.ts';
import { type Ruling, rulingsOn } from './account/rulings.ts';
import { type Happening, storyOf } from './account/story.ts';

/** What a run's dossier and a project's status page have in common. Plain data. */
export interface Overview {
  project: string;
  /** What `phases` are. A focus run works on items. */
  noun: 'phase' | 'item';
  phases: PhaseAccount[];
  needs: Need[];
  rulings: Ruling[];
  cost: { total: Bill; agents: Share[]; models: Share[] };
}

export interface Dossier extends Overview {
  run: string;
  host: string;

  isScripted: boolean;
  branch: string;
  startedAt: string;
  /** From each start to its last event, so without the time between a stop and a resumption. */
  ms: number;
  capUsd: number;
  /** Undefined while the run goes on, and after a kill. */
  stop: StopReason | undefined;
  /** Why it stopped short, unless `needs` says so. */
  why: string | undefined;
  story: Happening[];
}

/** The planning files are read from the run's branch if HEAD lacks its work. */
export async function readDossier(project: Project, run: RecordedRun): Promise<Dossier> {
  const { repo } = project;
  const last = run.units.findLast(({ branch, end_commit }) => !branch && end_commit)?.end_commit;
  const isHere = !last || (await repo.currentBranch()) === run.started.branch || (await repo.isAncestor(last, 'HEAD'));
  const tip = isHere ? undefined : ((await repo.resolve(`refs/heads/${run.started.branch}`)) ?? last);
  return asOf(project, tip, ({ planning }) => dossierOf(project, planning, run));
}

async function dossierOf(project: Project, planning: Planning, run: RecordedRun): Promise<Dossier> {
  const { started, stopped, events } = run;
  const [costs, commits] = await Promise.all([costsOf(CostLedger.of(project.planning), run), commitsOf(project, run)]);
  const records = await readRecords(planning, costs);
  const worked = new Set(events.flatMap((event) => (event.type === 'unit-started' ? event.phase : [])));
  const ids = new Set([...worked].map((name) => normalisePhaseId(name)));
  const isCutShort = stopped?.stop_reason !== 'complete' && started.source === 'phases';
  const ahead = isCutShort ? planning.phases().filter(({ id, ticked }) => !ticked && !ids.has(id)) : [];
  const overview = overviewOf(records, [
    ...[...worked].map((name) =>
      accountOf(records, name, { isStarted: true, gate: lastGate(run, name), commits: commits.byPhase.get(name) }),
    ),
    ...ahead.map(({ id }) => accountOf(records, id)),
  ]);
  const { why, need } = ending(run, overview.phases);
  const damage =
    run.damaged.length > 0 && `${count(run.damaged.length, 'line')} of the run's record could not be read.`;
  const ofRun = [need, damage].flatMap((text) => (text ? { text } : []));
  return {
    ...overview,
    ...(started.source === FOCUS && { noun: 'item', phases: await asItems(project, overview.phases) }),
    needs: [
      ...ofRun,
      ...noticesOf(run.units).map((text) => ({ text })),
      ...overview.needs,
      ...(stopped ? branchNeeds(commits) : []),
    ],
    run: run.id,
    host: [started.host, started.host_version].filter(Boolean).join(' '),
    isScripted: started.host === 'scripted',
    branch: started.branch,
    startedAt: events[0]?.at ?? started.at,
    ms: events.reduce(
      (total, { type, at }, index) =>
        type === 'run-started' ? total : total + Date.parse(at) - Date.parse(events[index - 1]?.at ?? at),
      0,
    ),
    capUsd: started.limits.max_usd,
    stop: stopped?.stop_reason,
    why,
    story: storyOf(run, costs),
  };
}

export async function readRecords(planning: Planning, costs: Row[]): Promise<Records> {
  const ledger = await readLedger(planning.dir);
  return {
    planning,
    requirements: planning.requirements(),
    ledger,
    findingsOf: findingsByPhase(planning, ledger),
    costs,
    costsByPhase: groupBy(costs, ({ phase }) => phase ?? ''),
  };
}

export function overviewOf({ planning, ledger, costs }: Records, phases: PhaseAccount[]): Overview {
  const keys = phases.flatMap(({ number }) => planning.findPhase(number) ?? []).map(ledgerKey);
  return {
    project: basename(planning.root),
    noun: 'phase',
    phases,
    needs: needsOf(phases),
    rulings: rulingsOn(keys, ledger),
    cost: { total: billOf(costs), agents: billsBy('agent', costs), models: billsBy('model', costs) },
  };
}

function asItems(project: Project, accounts: readonly PhaseAccount[]): Promise<PhaseAccount[]> {
  const shelf = shelfOf(project);
  return Promise.all(
    accounts.map(async (account) => {
      // The record may have come from another machine, without the items.
      const item = await shelf.get(account.number).catch(() => undefined);
      return { ...account, name: item?.title ?? '', goal: item?.detail };
    }),
  );
}

function lastGate({ events }: RecordedRun, phase: string): Judgement | undefined {
  return events
    .flatMap((event) =>
      event.type === 'unit-finished' && event.unit.phase === phase && event.report
        ? { at: event.at, report: event.report }
        : [],
    )
    .at(-1);
}

/** Why a run stopped short goes in its lead if a phase says what to do, and is otherwise the thing to do. */
function ending({ stopped }: RecordedRun, phases: readonly PhaseAccount[]): { why?: string; need?: string } {
  if (!stopped) return { need: 'The run has no end on record. If it was killed, `pan autodev run` resumes it.' };
  if (stopped.stop_reason === 'complete') return {};
  if (phases.length > 0 && phases.every(isDone))
    return phases.every(({ gate }) => gate) ? {} : { why: 'A person completed the rest.' };
  const isExplained = phases.some(({ state }) => state === 'refused' || state === 'needs_person');
  return isExplained ? { why: stopped.message } : { need: stopped.message };
}

function branchNeeds({ later, kept }: RunCommits): Need[] {
  return [
    { text: 'These branches hold work that was not merged. Look at them, or delete them.', items: kept },
    {
      text: 'The branch has changed since the run, and nothing here speaks for these commits.',
      items: later.map(({ id, subject }) => `${id.slice(0, 7)} ${subject}`),
    },
  ].filter(({ items }) => items.length > 0);
}
