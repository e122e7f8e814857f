import { attempt } from '../read.ts';
import { parseDocument } from '../text/frontmatter.ts';
import { findHeading, linesUnder, outline } from '../text/outline.ts';
import { itemsIn, plain } from '../text/syntax.ts';
import { idsIn, pathsIn } from './plan.ts';

/** Something that the builder finished and is unsure of. */
export interface Concern {
  text: string;
  /** What it costs if the doubt proves right. */
  cost?: 'low' | 'medium' | 'high';
  line: number;
}

export interface Summary {
  file: string;
  /** As written. Most summaries have none. */
  status?: string;
  /** The builder stopped because the plan and an old test contradict each other. A person has to rule. */
  blockedBySpecConflict: boolean;
  selfCheck?: 'passed' | 'failed';
  created: string[];
  modified: string[];
  requirementsCompleted: string[];
  concerns: Concern[];
}

const COST = /\bcost(?: if wrong)?(?: is)?\W{1,6}(low|medium|high)\b/i;

export function parseSummary(text: string, file: string): Summary {
  const { fields, body } = parseDocument(text, file);
  const keyFiles = fields.get('key_files', 'files');
  const status = fields.get('status').text;
  const checks = [
    fields.get('self_check').text ?? '',
    ...[...body.matchAll(/^[#* ]{0,9}Self[- ]Check[^\p{L}]{0,20}(\p{L}+)/gimu)].map(([, result]) => result ?? ''),
  ];
  const says = (result: RegExp): boolean => checks.some((check) => result.test(check));
  return {
    file,
    status,
    blockedBySpecConflict:
      /^blocked[-_ ]spec[-_ ]conflict/i.test(status ?? '') ||
      /^[#* ]{0,9}(?:status[*: ]+)?BLOCKED_SPEC_CONFLICT\b/im.test(body),
    selfCheck: says(/^fail/i) ? 'failed' : says(/^pass/i) ? 'passed' : undefined,
    created: [keyFiles.get('created'), fields.get('files_created', 'key_files_created')].flatMap(pathsIn),
    modified: [
      keyFiles.keys.length > 0 ? keyFiles.get('modified') : fields.get('key_files'),
      fields.get('files_modified', 'key_files_modified'),
    ].flatMap(pathsIn),
    requirementsCompleted: idsIn(fields.get('requirements_completed', 'requirements_satisfied', 'requirements')),
    concerns: /^#.*concerns/im.test(body) ? concernsIn(text, file) : [],
  };
}

function concernsIn(text: string, file: string): Concern[] {
  // The rest of a summary is free prose, which must not make the whole file unreadable.
  const lines = attempt(file, () => outline(text, file)).value ?? [];
  const heading = findHeading(lines, /^concerns$/i);
  return (heading ? itemsIn(linesUnder(lines, heading)) : [])
    .filter((item) => item.indent === 0 && !/^none(\W*$|\s?[—–:-])/i.test(plain(item.text)))
    .map((item) => ({
      text: item.text,
      cost: COST.exec(item.text)?.[1]?.toLowerCase() as Concern['cost'],
      line: item.line,
    }));
}
