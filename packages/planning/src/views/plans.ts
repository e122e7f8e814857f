import { basename } from 'node:path';
import { PanError } from '@pan/store';
import { checkDecisions, type Source } from '../checks/decisions.ts';
import { checkPlanStructure } from '../checks/plan-structure.ts';
import { type Problem, unreadable } from '../checks/problem.ts';
import { checkReviewFocus } from '../checks/review-focus.ts';
import { phaseOfDirectory } from '../names.ts';
import { padPhaseId } from '../phase-id.ts';
import { parsePlan } from '../plan/plan.ts';
import { attempt } from '../read.ts';
import type { Planning } from '../tree/planning.ts';

export interface PlanStructure {
  problems: Problem[];
  tasks: { name: string | undefined; hasFiles: boolean; hasAction: boolean; hasVerify: boolean; hasDone: boolean }[];
  frontmatter_fields: string[];
}

export interface Completeness {
  complete: boolean;
  phase: string;
  plan_count: number;
  summary_count: number;
  incomplete_plans: string[];
  orphan_summaries: string[];
  errors: string[];
  warnings: string[];
}

/** The texts of a phase's plans that still count. It is an error to have none. */
export function planSources(planning: Planning, phase: string): Source[] {
  const { number, planFiles } = planning.listing(phase);
  const live = planFiles.filter(({ superseded }) => !superseded);
  if (live.length > 0) return live.map(({ file }) => ({ file, text: planning.disk.read(file) }));
  throw new PanError('no_plans', `Phase ${number} has no plans.`, { fix: 'Plan it first.' });
}

export function structureOf(sources: readonly Source[]): PlanStructure {
  const reads = sources.map(({ file, text }) => attempt(file, () => parsePlan(text, file)));
  const plans = reads.flatMap(({ value }) => value ?? []);
  return {
    problems: reads.flatMap((read) => (read.error ? [unreadable(read)] : checkPlanStructure(read.value))),
    tasks: plans
      .flatMap(({ tasks }) => tasks)
      .map(({ name, files, action, verify, done }) => ({
        name,
        hasFiles: files.length > 0,
        hasAction: Boolean(action),
        hasVerify: Boolean(verify),
        hasDone: Boolean(done),
      })),
    frontmatter_fields: [...new Set(plans.flatMap(({ keyLines }) => Object.keys(keyLines)))],
  };
}

/** Holds plans to the design of the phase in whose folder they lie. */
export function decisionProblems(planning: Planning, plans: Source[]): Problem[] {
  const phase = plans[0]?.file.split('/').slice(0, -1).map(phaseOfDirectory).findLast(Boolean);
  const file = phase && planning.listing(phase).notes.design;
  return checkDecisions(file ? { file, text: planning.disk.read(file) } : undefined, plans);
}

export function reviewFocusProblems(plans: readonly Source[]): Problem[] {
  const reads = plans.map((plan) => attempt(plan.file, () => checkReviewFocus(plan)));
  return reads.flatMap((read) => (read.error ? [unreadable(read)] : read.value));
}

/** Whether every plan of a phase has a summary, and every summary a plan. */
export function completenessOf(planning: Planning, phase: string): Completeness {
  const { id, planFiles, orphanSummaries } = planning.listing(phase);
  const plans = planFiles.filter(({ superseded }) => !superseded);
  const unbuilt = plans.filter(({ summary }) => !summary).map((plan) => plan.id);
  const orphans = orphanSummaries.map((file) => basename(file));
  const errors =
    plans.length === 0 ? ['The phase has no plan.'] : unbuilt.map((plan) => `Plan ${plan} has no summary.`);
  return {
    complete: errors.length === 0,
    phase: padPhaseId(id),
    plan_count: plans.length,
    summary_count: plans.length - unbuilt.length,
    incomplete_plans: unbuilt,
    orphan_summaries: orphans,
    errors,
    warnings: orphans.map((name) => `${name} belongs to no plan.`),
  };
}
