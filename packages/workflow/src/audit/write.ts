import type { Planning } from '@pan/planning';
import { writeAtomic } from '@pan/store';
import { noteText } from '../written-note.ts';
import type { Audit } from './audit.ts';

/** Keeps an audit beside the roadmap, in place of the milestone's earlier one, and gives its path. */
export async function writeAudit(planning: Planning, audit: Audit): Promise<string> {
  const { milestone, status, gaps, debt, phases, requirements } = audit;
  const share = <T>(all: T[], counts: (one: T) => boolean): string => `${all.filter(counts).length}/${all.length}`;
  const scores = {
    phases: share(phases, ({ complete }) => complete),
    requirements: share(requirements, (one) => one.status === 'satisfied'),
  };
  const fields = { milestone, audited: new Date().toISOString(), status, scores, gaps };
  const sections = {
    Gaps: gaps,
    Debt: debt,
    Requirements: requirements.map((one) => `${one.id}, ${one.status}: ${one.text}`),
  };
  const file = `${planning.folder}/${milestone}-${planning.documentName('milestone-audit')}`;
  await writeAtomic(planning.disk.path(file), noteText(fields, sections, `Audit of ${milestone}`));
  return file;
}
