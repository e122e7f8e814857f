import { timeOn } from '../clock.ts';
import { allowance, decide } from '../decide/decide.ts';
import type { Decision, Job, Next, Seen } from '../decide/decision.ts';
import type { RunEvent } from '../record/events.ts';
import { isAgentStep } from '../record/unit.ts';
import { removeEmptyFolder } from '../worktrees/remove.ts';
import { type Engine, finishUnit, unitsFor } from './engine.ts';
import { Allowance } from './purse.ts';
import { firstSinceAnswer } from './resume.ts';
import { runUnit, type Task } from './session.ts';

export type Stop = Extract<Decision, { do: 'stop' }>;

/** Observes, decides and acts until the decision is to stop. `look` aborts the signal if a stop has been asked for. */
export async function loop(engine: Engine, next: Next<unknown>, look: () => void): Promise<Stop> {
  const { source, recorder, purse, clock, signal } = engine;
  const terms = termsOf(engine, recorder.events);
  let forecast_p90 = await source.forecast?.();
  // An agent's `git checkout` would be the end of them.
  await engine.branch.commit('docs: take in the planning files as they stand');
  for (;;) {
    look();
    signal.throwIfAborted();
    const { units } = recorder;
    const [work, spent_today] = await Promise.all([source.observe(), purse.spentToday(units, clock.now())]);
    const seen: Seen = recorder.asRecorded({ work, now: timeOn(clock), spent_today, forecast_p90, ...terms });
    const decision = decide(next, seen, units);
    recorder.add({ type: 'decided', seen, decision });
    if (decision.do === 'stop') return decision;
    if (decision.do === 'wait') {
      recorder.add({ type: 'waiting', until: decision.until, why: decision.why });
      await clock.sleepUntil(Date.parse(decision.until), signal);
    } else if (decision.jobs.every(({ step }) => isAgentStep(step))) {
      await runSessions(engine, decision.jobs, new Allowance(allowance(seen, units), decision.jobs.length));
    } else {
      for (const job of decision.jobs) await runStep(engine, job);
      forecast_p90 = await source.forecast?.();
    }
  }
}

/** What holds for all the decisions of one start. */
export function termsOf(
  { limits, clock }: Pick<Engine, 'limits' | 'clock'>,
  events: readonly RunEvent[],
): Pick<Seen, 'limits' | 'deadline' | 'since'> {
  return {
    limits,
    deadline: new Date(clock.now() + limits.max_hours * 3_600_000).toISOString(),
    since: firstSinceAnswer(events),
  };
}

async function runSessions(engine: Engine, jobs: readonly Job[], shared: Allowance): Promise<void> {
  const tasks: Task[] = [];
  for (const [index, unit] of unitsFor(engine, jobs).entries()) {
    const job = jobs[index] as Job;
    tasks.push({ job, unit, assignment: await engine.source.assign(job) });
  }
  // One unit's failure must not leave the others' hosts unwatched.
  const results = await Promise.allSettled(tasks.map((task) => runUnit(engine, task, shared)));
  removeEmptyFolder(engine.project);
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

async function runStep(engine: Engine, job: Job): Promise<void> {
  const head = async (): Promise<string | null> => (await engine.project.repo.resolve('HEAD')) ?? null;
  for (const unit of unitsFor(engine, [job])) {
    const start = { ...unit, start_commit: await head() };
    engine.recorder.add({ type: 'unit-started', ...start });
    const { report, ...outcome } = await engine.source.perform(job);
    finishUnit(engine, { ...start, ...outcome, end_commit: await head() }, report);
  }
}
