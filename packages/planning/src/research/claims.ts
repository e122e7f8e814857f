import type { Source } from '../checks/decisions.ts';
import { error, type Problem, warning } from '../checks/problem.ts';
import { outline } from '../text/outline.ts';
import { itemsIn, plain } from '../text/syntax.ts';
import { columnOf, tablesIn } from '../text/table.ts';
import { isBlank, isUnknown } from './answers.ts';

/** How long each type of fact stays fresh, and the words that show the type of a claim that states none. */
const TYPES = [
  { type: 'security', days: 30, words: /\b(CVE-\d|vulnerab|advisory)/i },
  { type: 'pricing', days: 30, words: /[$€£]\d|\b(pric(e|es|ing)|free tier|quota)\b/i },
  {
    type: 'version',
    days: 30,
    words: /\b(latest|newest|current) (stable |major )?(version|release)|\bversion\b|\bv\d+\.\d|\b\d+\.\d+\.\d+\b/i,
  },
  { type: 'api', days: 90, words: /\b(API|endpoint|SDK|deprecated)\b/i },
  { type: 'standard', days: 365, words: /\b(RFC|ISO) ?\d/ },
];
const OTHER = { type: 'general', days: 180 };
const DATE = /(?<![\w/-])\d{4}-\d\d-\d\d(?![\d/])/g;

interface Claim {
  text: string;
  /** The source and the date on which it was read. */
  provenance: string;
  type?: string;
  line: number;
}

/** Each claim needs a source, and a date that is recent enough for its type. `today` is `2031-05-09`. */
export function lintResearch(research: Source, today: string): Problem[] {
  const { file } = research;
  const claims = claimsIn(research);
  if (claims.length === 0) {
    return [
      warning('claims_missing', {
        message: 'The file records no claim that can be checked.',
        fix: 'Write each as "- claim · source · 2031-05-09".',
        file,
      }),
    ];
  }
  return claims.flatMap((claim) => {
    const [code, what, fix = ''] = faultOf(claim, today) ?? [];
    return code ? error(code, { message: `"${claim.text}" ${what}.`, fix, file, line: claim.line }) : [];
  });
}

function faultOf(claim: Claim, today: string): [code: string, what: string, fix: string] | undefined {
  if (isUnknown(claim.text)) return undefined;
  const source = claim.provenance.replace(DATE, '').replace(/checked[_ ]?(at|on)?/i, '');
  if (isBlank(source.trim())) return ['claim_unsourced', 'has no source', 'Name the page or file that says so.'];

  const checked = claim.provenance.match(DATE)?.at(-1);
  const age = (Date.parse(today) - Date.parse(checked ?? '')) / 86_400_000;
  // A day ahead is another time zone.
  if (Number.isNaN(age) || age < -1) {
    const what = checked ? `is dated ${checked}, which is not a past date` : 'has no date';
    return ['claim_undated', what, `Give the day on which the source was read, as ${today}.`];
  }
  const { type, days } = typeNamed(claim.type) ?? TYPES.find(({ words }) => words.test(claim.text)) ?? OTHER;
  if (age <= days) return undefined;
  const what = `was checked ${age} days ago, and ${type} facts keep for ${days}`;
  return ['claim_stale', what, 'Check the source again and update the date.'];
}

function typeNamed(written = ''): typeof OTHER | undefined {
  const name = written.replace(/^type:\s*/i, '').toLowerCase();
  return [...TYPES, OTHER].find(({ type }) => type === name);
}

function claimsIn({ text, file }: Source): Claim[] {
  const lines = outline(text, file);
  const listed = itemsIn(lines).flatMap(({ text: item, line }) => {
    const [claim = '', ...rest] = plain(item).split(/\s?·\s?/);
    const provenance = rest.filter((part) => !typeNamed(part)).join(' ');
    return rest.length > 0 ? { text: claim, provenance, type: rest.find(typeNamed), line } : [];
  });
  const tabled = tablesIn(lines).flatMap((table) => {
    if (columnOf(table, /^(claim|answer)/) === undefined) return [];
    return table.rows.map(({ cells, line }) => {
      const cell = (header: RegExp): string => plain(cells[columnOf(table, header) ?? -1] ?? '');
      const provenance = `${cell(/^source/)} ${cell(/^(checked|date)/)}`;
      return { text: cell(/^(claim|answer)/), provenance, type: cell(/^(type|kind)/), line };
    });
  });
  return [...listed, ...tabled];
}
