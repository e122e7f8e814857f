import type { Report } from '@pan/gates';
import { shellWord } from '@pan/page/words';
import {
  addQuickTask,
  type Planning,
  type Problem,
  parsePlan,
  parseSummary,
  parseVerification,
  type QuickTask,
  quickTask,
  recordQuickTask,
} from '@pan/planning';
import { Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import { checkDocument } from '../documents/check.ts';
import type { Project } from '../open.ts';
import { promisesOf } from '../phase/intent.ts';
import { codeChangedSince } from '../phase/marks.ts';
import { verdictOf } from '../phase/verification.ts';
import { type ErrandOptions, judgeErrand, type Outset, pinOutset, readOutset, writeOutset } from './outset.ts';
import { isAccepted, paperwork } from './paperwork.ts';

/** Numbers a task, and pins the state of the code that its gate will judge against. */
export async function startQuickTask(project: Project, description: string): Promise<QuickTask> {
  const { number, directory, plan, summary, verification } = await addQuickTask(project.planning, description);
  await pinOutset(project, directory, description);
  return { number, directory, plan, summary, verification };
}

/** Checks a task's plan. What it declares counts only if this passes before the code changes. */
export async function checkQuickPlan(project: Project, number: string): Promise<Problem[]> {
  const task = quickTask(project.planning, number);
  const outset = await outsetOf(project, task);
  const problems = checkDocument(project.planning, 'plan', { quick: number });
  if (problems.some(({ severity }) => severity === 'error')) return problems;
  const plan = project.planning.disk.read(task.plan);
  if (plan === outset.plan) return problems;
  const changed = await Workbench.use(project.repo, (bench) => codeChangedSince(project, bench, outset.mark));
  if (changed?.length !== 0) {
    const message = 'The code has changed already, so this version of the plan permits no change to an old test.';
    const fix = 'If it needs one, a person accepts that when the task is completed.';
    return [...problems, { code: 'plan_late', severity: 'warning', message, fix, file: task.plan }];
  }
  await writeOutset(project, task.directory, { ...outset, plan });
  return problems;
}

/** Runs the gate on a task and, if it passes, lists the task in the state file. A refusal writes nothing. */
export async function completeQuickTask(
  project: Project,
  number: string,
  options: ErrandOptions = {},
): Promise<Report> {
  const { planning } = project;
  const task = quickTask(planning, number);
  const outset = await outsetOf(project, task);
  const read = planning.read(task.plan, parsePlan);
  if (read.error) {
    const unplanned = paperwork(
      project,
      'plan',
      'plan_set_invalid',
      checkDocument(planning, 'plan', { quick: number }),
    );
    return judgeErrand(project, outset, { paperwork: [unplanned] }, { ...options, only: ['plan'] });
  }
  const current = read.value;
  const isVouched = isAccepted(project, task.plan, options);
  const checked =
    outset.plan === undefined
      ? { ...current, type: 'execute', changesBehaviour: [] }
      : parsePlan(outset.plan, task.plan);
  const declared = isVouched ? current : checked;
  const summary = planning.read(task.summary, parseSummary).value;
  const conflict = {
    message: 'The task was stopped because it conflicts with a test.',
    fix: 'A person reads the summary and decides whether the plan or the test is right.',
    file: task.summary,
  };
  const summaryFaults = summary?.blockedBySpecConflict
    ? [conflict]
    : checkDocument(planning, 'summary', { quick: number });
  const gates = [paperwork(project, 'summary', 'summary_missing', summaryFaults)];
  if (planning.disk.exists(task.verification))
    gates.push(
      paperwork(project, 'verification', 'verification_failed', verificationFaults(planning, task, isVouched)),
    );
  const plan = {
    file: project.inRepo(task.plan),
    type: declared.type,
    files: [...declared.filesModified, ...declared.filesDeleted].map((path) => project.inRepo(path)),
    changesBehaviour: declared.changesBehaviour.map((path) => project.inRepo(path)),
    ...promisesOf(project, declared, current, summary),
  };
  const report = await judgeErrand(project, outset, { plan, isVouched, paperwork: gates }, options);
  if (!report.ok) return report;
  const changesBehaviour = [...plan.changesBehaviour, ...(options.accept ?? [])];
  const permitted = { file: plan.file, type: plan.type, files: plan.files, changesBehaviour };
  await writeOutset(project, task.directory, { ...outset, permitted });
  const commit = (await project.repo.resolve('HEAD'))?.slice(0, 7) ?? '-';
  const status = options.accept?.length ? `Passed, accepting ${options.accept.join(', ')}` : 'Passed';
  await recordQuickTask(planning, task, { description: outset.purpose, commit, status });
  return report;
}

function verificationFaults(
  planning: Planning,
  { verification: file, plan }: QuickTask,
  isVouched: boolean,
): Problem[] {
  const report = planning.read(file, parseVerification).value;
  const verdict = report ? verdictOf(report) : 'unknown';
  if (verdict === 'passed' || (verdict === 'human_needed' && isVouched)) return [];
  const fix =
    verdict === 'human_needed'
      ? `A person checks what it lists, then completes the task with \`--accept ${shellWord(plan)}\`.`
      : 'Close its gaps, then have the task verified again.';
  return [{ code: verdict, severity: 'error', message: `The verification amounts to ${verdict}.`, fix, file }];
}

async function outsetOf(project: Project, { number, directory }: QuickTask): Promise<Outset> {
  const outset = await readOutset(project, directory);
  if (outset) return outset;
  throw new PanError('not_started', `Quick task ${number} was not started in this repository.`, {
    fix: 'Judge its change with `pan check --base <the commit before it>`.',
  });
}
