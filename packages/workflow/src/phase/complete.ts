import { appendToLedger, eventsOf, LEDGER_FILE, LEDGER_FILES, type LedgerEntry, type TreeMark } from '@pan/findings';
import type { Reason } from '@pan/gates';
import type { MutationRun } from '@pan/gates/mutation';
import { shellWord } from '@pan/page/words';
import { type Completion, completePhase as markComplete, type Planning, requirementsFinishedBy } from '@pan/planning';
import { Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import { recordSurvivors } from '../mutation/record.ts';
import type { Project } from '../open.ts';
import { commitFiles } from '../project/commit.ts';
import type { PhaseContext } from './context.ts';
import { judgePhase, type PhaseReport } from './gate.ts';
import { ledgerKey, markTree } from './marks.ts';
import { noteGateRun } from './since-judged.ts';
import { type PhaseOptions, readTerms } from './terms.ts';

export interface CompleteOptions extends Omit<PhaseOptions, 'only'> {
  /** A person's reason for going ahead even if the gate refuses. It goes on the record. */
  forceBecause?: string;
  /** Commit the files that this writes, unless the project keeps them out of git. */
  commit?: boolean;
}

interface Completed extends Completion {
  completed: true;
  /** The refusals that a person overruled. */
  overridden: Reason[];
  requirements_completed: string[];
  /** The planning files that this edited, relative to the project. */
  changed: string[];
  commit_hash?: string;
}

export type CompletionReport = PhaseReport & (Completed | { completed: false });

/** The only way to complete a phase: through the gate. A refusal writes nothing. */
export async function completePhase(
  project: Project,
  name: string,
  options: CompleteOptions = {},
): Promise<CompletionReport> {
  const { planning } = project;
  const { forceBecause, commit, tellRouter } = options;
  requireReason(forceBecause);
  const runs: MutationRun[] = [];
  const { context, report, tree } = await Workbench.use(project.repo, async (bench) => {
    const terms = await readTerms(project, bench, name, { ...options, onMutants: (run) => runs.push(run) });
    const [report, tree] = await Promise.all([judgePhase(terms), markTree(project, bench)]);
    return { context: terms.context, report, tree };
  });
  options.signal?.throwIfAborted();
  if (!report.ok && forceBecause === undefined) {
    if (tellRouter) await noteGateRun(planning, report, tree);
    return { ...report, completed: false };
  }

  const requirements = testedRequirements(context, report);
  const leftOver = commit ? await leftUncommitted(context) : [];
  await recordSurvivors(project, ledgerKey(context.phase), runs[0]);
  const completion = await markComplete(planning, name, {
    requirements,
    record: () => record(context, report, tree, options),
  });
  if (tellRouter) await noteGateRun(planning, report, tree);
  const written = [...completion.changed, ...leftOver];
  const message = `docs(${report.phase}): complete phase ${report.phase}`;
  return {
    ...report,
    ...completion,
    ok: true,
    completed: true,
    reasons: [],
    overridden: report.reasons,
    requirements_completed: requirements,
    commit_hash: commit ? await commitWritten(planning, message, written) : undefined,
  };
}

/** What an earlier completion of the phase wrote, if it was cut short or never committed. */
async function leftUncommitted({ project, phase, ledger }: PhaseContext): Promise<string[]> {
  if (eventsOf(ledger, 'completion', ledgerKey(phase)).length === 0) return [];
  if (!(await project.repo.uncommitted()).includes(`${project.planningPath}/${LEDGER_FILE}`)) return [];
  return (['requirements', 'state', 'roadmap'] as const).flatMap((kind) => project.planning.file(kind) ?? []);
}

/** Commits these files and the ledger, and nothing else. */
export async function commitWritten(
  { root, dir, folder }: Planning,
  message: string,
  files: string[],
): Promise<string | undefined> {
  const paths = [...files, ...LEDGER_FILES.map((name) => `${folder}/${name}`)];
  const { hash } = await commitFiles({ cwd: root, planningDir: dir }, message, paths).catch((cause) => {
    if (!(cause instanceof PanError)) throw cause;
    const fix = `Everything else is done. Mend that, then run \`pan commit ${shellWord(message)}\`.`;
    throw new PanError(cause.code, cause.message, { fix, cause });
  });
  return hash ?? undefined;
}

export function requireReason(forceBecause: string | undefined): void {
  if (forceBecause?.trim() !== '') return;
  throw new PanError('usage', '--force needs a reason.', {
    fix: 'Say why with --reason "...". It goes on the record.',
  });
}

/** Force completes the phase, but even then a requirement is ticked only if its tests passed. */
function testedRequirements({ project, phase }: PhaseContext, { reasons, facts }: PhaseReport): string[] {
  if (facts.requirements?.status === 'not_checked') return [];
  const untested = new Set(reasons.filter(({ code }) => code === 'requirement_untested').map(({ file }) => file));
  const held = phase.plans.flatMap(
    ({ plan }) => (untested.has(project.inRepo(plan.file)) && plan.value?.requirements) || [],
  );
  return requirementsFinishedBy(project.planning, phase).filter((id) => !held.includes(id));
}

async function record(
  { project, phase: listing, ledger }: PhaseContext,
  report: PhaseReport,
  tree: TreeMark,
  { forceBecause, accept = [] }: CompleteOptions,
): Promise<void> {
  const phase = ledgerKey(listing);
  const entries: LedgerEntry[] = [];
  if (accept.length > 0)
    entries.push({ type: 'acceptance', phase, accept: [...accept], lifted: report.accepted.map(labelOf) });
  if (forceBecause !== undefined)
    entries.push({ type: 'override', phase, reason: forceBecause, refused: report.reasons.map(labelOf) });
  // Running this again, to finish a run that was cut short, adds nothing.
  if (entries.length === 0 && eventsOf(ledger, 'completion', phase).at(-1)?.tree.digest === tree.digest) return;
  await appendToLedger(project.planning.dir, [...entries, { type: 'completion', phase, tree }]);
}

export function labelOf({ code, test, file }: Reason): string {
  return [code, test ?? file].filter(Boolean).join(' ');
}
