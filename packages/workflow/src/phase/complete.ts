import { appendToLedger, eventsOf, LEDGER_FILE, type LedgerEntry, readLedger } from '@pan/findings';
import type { Reason } from '@pan/gates';
import {
  type Completion,
  decideCompletion,
  completePhase as markComplete,
  requirementsFinishedBy,
} from '@pan/planning';
import { Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project } from '../open.ts';
import { type GateOptions, judgePhase, type PhaseReport } from './gate.ts';
import { ledgerKey, markTree } from './marks.ts';

export interface CompleteOptions extends Omit<GateOptions, 'only'> {
  /** A person's reason for completing the phase even if the gate refuses. It goes on the record. */
  forceBecause?: string;
  /** Commit the files that this writes, unless the project keeps them out of git. */
  commit?: boolean;
}

export type CompletionReport =
  | (PhaseReport & { completed: false })
  | (PhaseReport &
      Completion & {
        completed: true;
        /** The refusals that a person overruled. */
        overridden: Reason[];
        requirements_completed: string[];
        /** Paths in the repository that this wrote. */
        changed: string[];
        commit_hash?: string;
      });

/** The only way to complete a phase: through the gate. A refusal writes nothing. */
export async function completePhase(
  project: Project,
  name: string,
  { forceBecause, commit, ...options }: CompleteOptions = {},
): Promise<CompletionReport> {
  const { planning } = project;
  if (forceBecause?.trim() === '') {
    throw new PanError('usage', 'Forcing a phase needs a reason.', {
      fix: 'Say why with --reason "...". It goes on the record.',
    });
  }
  const [report, tree] = await Workbench.use(
    project.repo,
    async (bench) => [await judgePhase(project, bench, name, options), await markTree(project, bench)] as const,
  );
  if (!report.ok && forceBecause === undefined) return { ...report, completed: false };

  const phase = planning.phase(name);
  const requirements = requirementsFinishedBy(planning, phase);
  // A file that cannot be edited must stop this before the ledger says that the phase is complete.
  decideCompletion(planning, name, { requirements });
  const key = ledgerKey(phase);
  const describe = ({ code, test, file }: Reason): string => [code, test ?? file].filter(Boolean).join(' ');
  const entries: LedgerEntry[] = [{ type: 'completion', phase: key, tree }];
  if (forceBecause !== undefined)
    entries.unshift({ type: 'override', phase: key, reason: forceBecause, refused: report.reasons.map(describe) });
  if (options.accept?.length)
    entries.unshift({
      type: 'acceptance',
      phase: key,
      accept: [...options.accept],
      lifted: report.accepted.map(describe),
    });
  const isRepeat =
    entries.length === 1 &&
    eventsOf(await readLedger(planning.dir), 'completion', key).at(-1)?.tree.digest === tree.digest;
  if (!isRepeat) await appendToLedger(planning.dir, entries);

  const { changed, ...completion } = await markComplete(planning, name, { requirements });
  const written = [...changed, `${planning.folder}/${LEDGER_FILE}`].map((file) => project.inRepo(file));
  const toCommit =
    commit && planning.config().commit_docs
      ? (await project.repo.uncommitted()).filter((path) => written.includes(path))
      : [];
  return {
    ...report,
    ok: true,
    reasons: [],
    overridden: report.reasons,
    completed: true,
    ...completion,
    requirements_completed: requirements,
    changed: written,
    commit_hash: await project.repo.commit(`docs(${phase.number}): complete phase ${phase.number}`, toCommit),
  };
}
