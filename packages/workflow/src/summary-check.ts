import { attempt, parseSummary, type Source } from '@pan/planning';
import type { Project } from './open.ts';

export interface SummaryCheck {
  passed: boolean;
  checks: {
    summary_exists: boolean;
    files_created: { checked: number; found: number; missing: string[] };
    commits_exist: boolean;
    self_check: 'passed' | 'failed' | 'not_found';
  };
  errors: string[];
}

const COMMITS_SECTION = /^(#+) [^\n]*\bcommits\b[^\n]*\n([\s\S]*?)(?=^\1 |(?![\s\S]))/im;

/** Whether the files that one summary says it created, and the commits that it cites, exist. */
export async function checkSummary({ planning, repo }: Project, source: Source | undefined): Promise<SummaryCheck> {
  const summary = source && attempt(source.file, () => parseSummary(source.text, source.file));
  const { created = [], selfCheck } = summary?.value ?? {};
  const missing = created.filter((path) => !planning.disk.exists(path));
  const section = COMMITS_SECTION.exec(source?.text ?? '')?.[2] ?? '';
  const unknown: string[] = [];
  for (const id of new Set(section.match(/(?<=`)[0-9a-f]{7,40}(?=`)/g)))
    if (!(await repo.resolve(id))) unknown.push(id);
  const errors = [
    ...(summary ? [] : ['The summary does not exist.']),
    ...(summary?.error ? [summary.error.message] : []),
    ...missing.map((path) => `${path} is listed as created, and does not exist.`),
    ...unknown.map((id) => `The commit ${id} is not in this repository.`),
    ...(selfCheck === 'failed' ? ['The summary says that its self-check failed.'] : []),
  ];
  const files_created = { checked: created.length, found: created.length - missing.length, missing };
  const checks = {
    summary_exists: source !== undefined,
    files_created,
    commits_exist: unknown.length === 0,
    self_check: selfCheck ?? ('not_found' as const),
  };
  return { passed: errors.length === 0, checks, errors };
}
