import type { Finding } from '@pan/findings';
import { placeOf } from '@pan/page/words';
import { columns, oneLine } from '../text.ts';

const META = 'pan-meta-reviewer';

/** A finding as the verbs print it. */
export type Shown = Omit<Finding, 'sightings' | 'file'> & { file: string | null };

export function shown({ sightings: _, ...finding }: Finding): Shown {
  return { ...finding, file: finding.file ?? null };
}

export function placeText(finding: Parameters<typeof placeOf>[0]): string {
  return oneLine(placeOf(finding)) || '-';
}

/** A row for each finding, and under it whatever a person should know before ruling on it. */
export function findingRows(findings: readonly Shown[]): string {
  const rows = findings.map((one) => [one.id, one.status, one.severity, placeText(one), oneLine(one.summary)]);
  const lines = columns(rows).split('\n');
  return findings
    .flatMap((finding, at) => [lines[at], ...notesOn(finding).map((note) => `    ${oneLine(note)}`)])
    .join('\n');
}

function notesOn({ status, also = [], test, downgraded, referred, opinion, answer, disposition }: Shown): string[] {
  const said = (agent: string, one: NonNullable<Shown['opinion']>): string =>
    `${agent}: ${[one.status, one.evidence].filter(Boolean).join('. ')}`;
  const notes =
    status === 'open'
      ? [
          ...also.map((wording) => `Also reported as: ${wording}`),
          test && `Confirmed by ${test}.`,
          downgraded && `Reported as ${downgraded.from}. ${downgraded.because}`,
          referred,
          opinion && answer?.agent !== META ? said(META, opinion) : undefined,
          answer?.unproven
            ? `${answer.agent} called it resolved. ${answer.unproven}`
            : answer && said(answer.agent, answer),
        ]
      : [status === 'fixed' ? answer?.evidence : disposition?.reason];
  return notes.filter((note) => note !== undefined);
}
