import {
  checkDecisions,
  checkPlanSize,
  checkPlanStructure,
  checkProperties,
  checkReviewFocus,
  checkSections,
  type Phase,
  type Plan,
  type Planning,
  type Problem,
  parsePlan,
  quantifiedCriteria,
  type Source,
  sizeAt,
  uatGaps,
} from '@pan/planning';
import type { Subject } from './subject.ts';

/** What code can tell of each plan. Those that are built are past mending, and count only for what they cover. */
export function checkPlans({ planning, phase, plans: entries }: Subject, sources: Source[]): Problem[] {
  const built = new Set(entries.filter(({ summary }) => summary).map(({ plan }) => plan.file));
  const plans = sources.map(({ text, file }) => parsePlan(text, file));
  const design = phase?.notes.design;
  return [
    ...plans
      .filter(({ file }) => !built.has(file))
      .flatMap((plan) => [...checkPlanStructure(plan), ...checkPlanSize(plan)]),
    ...sources
      .filter(({ file }) => !built.has(file))
      .flatMap((source) => [...checkReviewFocus(source), ...checkSections(source, ['Plan Decisions'])]),
    ...checkDecisions(design === undefined ? undefined : { file: design, text: planning.disk.read(design) }, sources),
    ...(phase ? checkAgainstPhase(planning, phase, plans) : []),
  ];
}

function* checkAgainstPhase(planning: Planning, phase: Phase, plans: Plan[]): Generator<Problem> {
  yield* checkProperties(quantifiedCriteria(planning, phase), plans);
  for (const { number, session, line } of uatGaps(planning, phase).filter(({ stage }) => stage === 'diagnosed')) {
    yield {
      code: 'gap_unplanned',
      severity: 'error',
      message: `No plan closes the issue found in test ${number}.`,
      fix: `Plan its fix, with \`closes: [${session}]\` in the plan's frontmatter.`,
      file: phase.notes.uat ?? '',
      line,
    };
  }
  const { depth } = planning.config();
  const planned = plans.filter(({ gapClosure }) => !gapClosure);
  if (planned[0] && planned.length > sizeAt(depth).plans) {
    const message = `${planned.length} plans are more than the depth "${depth}" calls for.`;
    yield { code: 'too_many_plans', severity: 'warning', message, fix: 'Split the phase.', file: planned[0].file };
  }
}
