import { join } from 'node:path';
import type { Launcher } from '@pan/adapters/session';
import { branchTips, clearLocks } from '@pan/repo';
import type { Project } from '@pan/workflow';
import { catchUp } from '@pan/workflow/cost';
import { asOf } from '../as-of.ts';
import { type Clock, systemClock, timeOn } from '../clock.ts';
import type { Decision } from '../decide/decision.ts';
import { privateFolder } from '../folders.ts';
import { type AutodevOptions, limitsOf } from '../options.ts';
import { PHASES } from '../phases/next.ts';
import { phases } from '../phases/source.ts';
import type { Recorder } from '../record/recorder.ts';
import type { Site, SourceOfWork } from '../source.ts';
import { removeLoopWorktrees } from '../worktrees/remove.ts';
import { keepBelongings } from './belongings.ts';
import { Branch } from './branch.ts';
import type { Engine } from './engine.ts';
import { type HostFacts, inspectHost, isRealHost, versionOf } from './host.ts';
import { Purse } from './purse.ts';
import { recover } from './recover.ts';
import { firstSinceAnswer, lastRun, newRun, runToResume, startOf, unfinishedRuns } from './resume.ts';
import { vaultOf } from './settle.ts';

/** The caller's options, with defaults filled in. */
export interface Setup extends HostFacts {
  project: Project;
  options: AutodevOptions;
  host: Launcher;
  work: SourceOfWork;
  env: NodeJS.ProcessEnv;
  clock: Clock;
  signal: AbortSignal;
  onEvent: AutodevOptions['onEvent'];
}

export function setUp(project: Project, options: AutodevOptions, signal: AbortSignal): Setup {
  const { host, env = process.env, clock = systemClock, onEvent, source: work = phases(options) } = options;
  return { project, options, host, work, env, clock, signal, onEvent, ...inspectHost(host, project.planning, env) };
}

/** Comes before the configuration is read, since an agent that was cut off may have edited it. */
export async function tidyAfterKill(setup: Setup, wasKilled: boolean): Promise<void> {
  const { project } = setup;
  const recorder = lastRun(project, setup);
  const start = recorder && startOf(recorder);
  if (wasKilled) await clearLocks(project.repo);
  if (start)
    await recover(
      { ...setup, recorder, work: start.source === setup.work.name ? setup.work : phases() },
      { wasWatched: false },
    );
  await removeLoopWorktrees(project);
}

interface Wanted {
  name: string;
  resumed: Recorder | undefined;
  /** The branch's commit, if the roadmap is to be read there because the branch is not checked out. */
  elsewhere: string | undefined;
  work: unknown;
  decision: Decision;
  /** A sentence for each run that a new one would leave behind. */
  unfinished: string[];
}

/** The branch, the run to resume if there is one, and what the source wants as things stand. It writes nothing. */
export async function wantedFirst(setup: Setup): Promise<Wanted> {
  const { project, work: source } = setup;
  limitsOf(setup.options, project.planning.config());
  const name = await Branch.nameFor(project, setup.options.branch);
  const [resumed, tips] = await Promise.all([
    runToResume(project, setup, { branch: name, source: source.name }),
    branchTips(project.repo, [name]),
  ]);
  const tip = tips.get(name);
  const elsewhere = source.name === PHASES && !tip?.isCurrent ? tip?.commit : undefined;
  const work = await asOf(project, elsewhere, (seen) =>
    source.open(siteFor({ ...setup, project: seen }, new Branch(seen, name, new Set()))).observe(),
  );
  const [all, since] = [resumed?.units ?? [], firstSinceAnswer(resumed?.events ?? [])];
  const decision = source.next(work, { all, recent: all.filter(({ id }) => id >= since) });
  const unfinished = resumed ? [] : await unfinishedRuns(project, setup, source.name);
  return { name, resumed, elsewhere, work, decision, unfinished };
}

export async function startEngine(setup: Setup, name: string, resumed: Recorder | undefined): Promise<Engine> {
  const { project, options, host, env, work } = setup;
  const { repo, planning } = project;
  const [branch, hostVersion, trunk] = await Promise.all([
    Branch.enter(project, name),
    versionOf(host, env),
    repo.defaultBranch(),
    // People's own sessions count towards the day's cap.
    isRealHost(host) && catchUp(planning, { env, hosts: [host] }),
  ]);
  const config = planning.config();
  const [limits, autonomy] = [limitsOf(options, config), options.autonomy ?? 'workspace'];
  const recorder = resumed ?? newRun(project, setup);
  for (const message of setup.cautions) setup.onEvent?.({ type: 'caution', message });
  recorder.add({
    type: 'run-started',
    run: recorder.id,
    source: work.name,
    host: host.name,
    host_version: hostVersion,
    autonomy,
    branch: name,
    limits,
    base: startOf(recorder)?.base ?? (await repo.resolve('HEAD')) ?? null,
  });
  const purse = new Purse(planning);
  for (const prices of await purse.reprice(recorder.id, recorder.units)) recorder.add({ type: 'repriced', ...prices });
  await keepBelongings(branch, vaultOf(recorder));

  const site = siteFor(setup, branch, recorder);
  const policy = { config, limits, autonomy, trunk: trunk?.name, purse };
  return { ...site, ...policy, work, source: work.open(site), recorder, host, hostVersion };
}

function siteFor(setup: Setup, branch: Branch, recorder?: Recorder): Site {
  const { project, allowsWorktrees, env, clock, signal, onEvent } = setup;
  return {
    project,
    branch,
    allowsWorktrees,
    env,
    clock,
    signal,
    began: Date.parse(recorder?.events[0]?.at ?? timeOn(clock)),
    memory: join(recorder?.privateFolder ?? privateFolder(project), 'memory'),
    onCheck: (event) => onEvent?.({ type: 'check', event }),
  };
}
