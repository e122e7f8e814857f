import type { CheckEvent } from '@pan/gates';
import type { Planning } from '@pan/planning';
import type { PhaseReport, Project } from '@pan/workflow';
import type { Clock } from './clock.ts';
import type { Decision, History, Job } from './decide/decision.ts';
import type { Branch } from './engine/branch.ts';
import type { Unit } from './record/unit.ts';

/** A source of work, opened for one start of the loop. */
export interface Source<Work = unknown> {
  observe(): Promise<Work>;
  /** What nine in ten items like these have cost at most, if that is known. */
  forecast?(): Promise<number | undefined>;
  /** The session for a job whose step is an agent's. */
  assign(job: Job): Promise<Assignment>;
  /** A step of the engine's own. After a kill it may be asked for again. */
  perform(job: Job): Promise<StepOutcome>;
}

/**
 * Where the loop's work comes from. The loop brings the branch, the sessions, the limits, the record and the recovery
 * after a kill. `Work` is plain data, since it goes on the record.
 */
export interface SourceOfWork<Work = unknown> {
  /** Goes on the record, where a replay finds `next` by it. */
  name: string;
  /** What to do next, whatever the limits. Pure: no model, no clock and no disk. */
  next(work: Work, history: History): Decision;
  /** Files that the job's agent has no right to change, beside the roadmap and the like. From the project's root. */
  guarded?(job: Job, planning: Planning): string[];
  /** The report of a job that judges. It is void if the session has changed what it judged. */
  reportOf?(job: Job, planning: Planning): string | undefined;
  /** After a session, and again after a kill: whether it left what it was for. */
  takeStock(job: Job, session: Ended): Promise<boolean>;
  open(site: Site): Source<Work>;
}

export interface Ended {
  /** Where it worked: the project, or its twin in a worktree. */
  place: Project;
  /** Its start, in the file system's time. */
  since: number;
  /** Its whole answer, if it ran to its end. */
  text: string | undefined;
}

export interface Site {
  project: Project;
  branch: Branch;
  /** When the run first started, in epoch milliseconds. */
  began: number;
  /** Whether the host can work in a worktree as it does in the project. */
  allowsWorktrees: boolean;
  /** Out of the agents' way. It outlasts a kill, and is emptied when the loop stops for a reason of its own. */
  memory: string;
  env: NodeJS.ProcessEnv;
  clock: Clock;
  signal: AbortSignal;
  onCheck(event: CheckEvent): void;
}

export interface Assignment {
  /** One of PAN's commands. Without one, the notes are the whole prompt. */
  command?: string;
  args?: string[];
  notes?: string | undefined;
  /** The agent on whose model the session runs. */
  agent: string;
  /** Keeps the session from changing anything, whatever the run's autonomy. */
  readOnly?: boolean;
  /** The session plans or judges. What it does to code is undone. */
  writesNoCode?: boolean;
  /** The session is there to write the roadmap, the requirements and the state, which no other may touch. */
  founds?: boolean;
  /** The part of the roadmap that may set a model tier. */
  section?: string | undefined;
  /** Paths, from the repository's root, that the work is meant to change, even if they are the user's own. */
  planned: string[];
  /** For the commit of what the session leaves. */
  subject: string;
}

export interface StepOutcome extends Pick<Unit, 'ok' | 'failure' | 'reasons' | 'merges'> {
  report?: PhaseReport;
}
