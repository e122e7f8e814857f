import {
  attempt,
  checkQuestions,
  checkResearch,
  checkRoadmap,
  checkSections,
  lintRequirements,
  type Planning,
  type Problem,
  parseRequirements,
  parseSummary,
  parseVerification,
  type Source,
  unreadable,
} from '@pan/planning';
import { blanksOf } from '@pan/prompts/templates';
import { unknownStatus, verdictOf } from '../phase/verification.ts';
import { checkPlans } from './check-plans.ts';
import { type DocumentKind, kindNamed, placesOf } from './places.ts';
import { type Subject, subjectOf, type Target } from './subject.ts';

type Check = (subject: Subject, sources: Source[]) => Problem[];

const each =
  (check: (source: Source, subject: Subject) => Iterable<Problem>): Check =>
  (subject, sources) =>
    sources.flatMap((source) => [...check(source, subject)]);
const sections = (...titles: string[]): Check => each((source) => checkSections(source, titles));

const CHECKS: Record<DocumentKind, Check> = {
  project: sections('What This Is', 'Core Value', 'Constraints'),
  requirements: each(({ text, file }) => lintRequirements(parseRequirements(text, file))),
  roadmap: ({ planning }) =>
    checkRoadmap(
      planning.needRoadmap(),
      planning.requirements() ?? parseRequirements('', planning.pathFor('requirements')),
      planning.config().depth,
    ),
  standards: () => [],
  questions: each(checkQuestions),
  research: each((source, subject) =>
    placesOf('questions', subject).flatMap((file) => checkResearch(sourceOf(subject.planning, file), source)),
  ),
  context: sections('Boundary', 'Locked Decisions', 'Deferred'),
  assumptions: sections('Assumptions'),
  design: sections('Problem', 'Success Criteria', 'Architecture', 'Decisions', 'Threats'),
  plan: checkPlans,
  summary: each(checkConcerns),
  verification: each(checkVerdict),
};

/** Whether a document that was written from its template has what the next step needs. */
export function checkDocument(planning: Planning, name: string, target: Target = {}): Problem[] {
  const [kind, subject] = [kindNamed(name), subjectOf(planning, target)];
  const places = placesOf(kind, subject);
  const flags = Object.entries(target).flatMap(([flag, value]) =>
    value && flag !== 'about' ? ` --${flag} ${value}` : [],
  );
  const fix = `Write it, in the form that \`pan template ${kind}${flags.join('')}\` prints.`;
  const missing = places.filter((file) => !planning.disk.exists(file));
  if (missing.length > 0)
    return missing.map((file) => fault('document_missing', { message: 'It does not exist.', fix, file }));
  const checked = attempt(places[0] ?? planning.folder, () => {
    const sources = places.map((file) => sourceOf(planning, file));
    const blanks = sources.flatMap((source) => blanksLeft(kind, source));
    return blanks.length > 0 ? blanks : CHECKS[kind](subject, sources);
  });
  return checked.error ? [unreadable(checked)] : checked.value;
}

function blanksLeft(kind: DocumentKind, { file, text }: Source): Problem[] {
  const lines = text.split('\n');
  return blanksOf(kind).flatMap((blank) => {
    const line = lines.findIndex((written) => written.includes(blank)) + 1;
    const fix = 'Replace it, or remove the line if it does not apply.';
    return line > 0 ? fault('blank_left', { message: `${blank} is still there.`, fix, file, line }) : [];
  });
}

function* checkConcerns({ text, file }: Source): Generator<Problem> {
  const { concerns, status = '', blockedBySpecConflict } = parseSummary(text, file);
  for (const { line } of concerns.filter(({ cost }) => !cost)) {
    const fix = 'End it with "cost if wrong: low", "medium" or "high". The reviewer starts with the costly ones.';
    yield fault('concern_unpriced', { message: 'This concern has no cost.', fix, file, line });
  }
  const due = concerns.length > 0 ? 'DONE_WITH_CONCERNS' : 'complete';
  if (!blockedBySpecConflict && status.toLowerCase() !== due.toLowerCase()) {
    const message = `The status is "${status}", and the summary lists ${concerns.length > 0 ? '' : 'no '}concerns.`;
    const fix = `If the plan is built, write \`status: ${due}\`. If it is not, leave no summary.`;
    yield fault('status_mismatch', { message, fix, file });
  }
}

function* checkVerdict({ text, file }: Source): Generator<Problem> {
  const report = parseVerification(text, file);
  const verdict = verdictOf(report);
  if (verdict === 'unknown') yield fault('unknown_status', { ...unknownStatus(report), file });
  if (verdict === 'passed' && report.notChecked.length > 0) {
    const fix = 'Check it, or list it under `human_verification` with `status: human_needed`.';
    yield fault('passed_unchecked', { message: 'The report says passed, and lists what was not checked.', fix, file });
  }
}

function sourceOf({ disk }: Planning, file: string): Source {
  return { file, text: disk.read(file) };
}

function fault(code: string, finding: Omit<Problem, 'code' | 'severity'>): Problem {
  return { code, severity: 'error', ...finding };
}
