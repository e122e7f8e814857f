import { entryText, type Planning } from '@pan/planning';
import { writeAtomic } from '@pan/store';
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
  const section = (title: string, items: string[]): string[] =>
    items.length > 0 ? ['', `## ${title}`, '', ...items.map((item) => `- ${entryText(item, 'entry')}`)] : [];
  const lines = [
    '---',
    ...Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`),
    '---',
    '',
    `# Audit of ${milestone}`,
    ...section('Gaps', gaps),
    ...section('Debt', debt),
    ...section(
      'Requirements',
      requirements.map((one) => `${one.id}, ${one.status}: ${one.text}`),
    ),
  ];
  const file = `${planning.folder}/${milestone}-${planning.documentName('milestone-audit')}`;
  await writeAtomic(planning.disk.path(file), `${lines.join('\n')}\n`);
  return file;
}
