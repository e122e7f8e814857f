import { canonical, PHASE_ID } from '../phase-id.ts';
import { refuseConflict } from '../text/conflict.ts';
import { type Line, outline } from '../text/outline.ts';
import { type Item, itemsIn, plain } from '../text/syntax.ts';
import { columnOf, tablesIn } from '../text/table.ts';
import { REQUIREMENT_ID, requirementIdsIn, withPlainIds } from './ids.ts';

export interface Requirement {
  id: string;
  text: string;
  line: number;
  /** Undefined if it has no checkbox. */
  ticked?: boolean;
  /** Listed for a later version, or as out of scope. */
  deferred: boolean;
  /** The items nested under it. */
  criteria: { text: string; line: number }[];
}

/** A row of the traceability table. */
export interface TraceabilityRow {
  ids: string[];
  phases: string[];
  status?: string;
  line: number;
  phaseColumn?: number;
  statusColumn?: number;
}

export interface Requirements {
  file: string;
  items: Requirement[];
  traceability: TraceabilityRow[];
}

const ID = `(?:${REQUIREMENT_ID})`;
const DEFINITION = new RegExp(
  String.raw`^(${ID}(?:\s?[,/&+]\s?${ID})*)(?![\w-])\s*(?:\([^)]*\)\s*)?([:：.—–-])?\s*(.*)$`,
  's',
);
const LATER = /\b(deferred|future|out of scope|backlog|later)\b/i;

export function parseRequirements(text: string, file: string): Requirements {
  const lines = outline(text, file);
  refuseConflict(lines, file);
  return { file, items: definitionsIn(lines), traceability: traceabilityIn(lines) };
}

function definitionsIn(lines: readonly Line[]): Requirement[] {
  const listed = new Map(itemsIn(lines).map((item) => [item.line, item]));
  const requirements: Requirement[] = [];
  // The headings above the line, by depth.
  const titles: string[] = [];
  let open: { indent: number; criteria: Requirement['criteria'] } | undefined;
  for (const { number, heading, text } of lines) {
    if (heading) {
      titles.length = heading.depth - 1;
      titles.push(heading.title);
    }
    const item: Pick<Item, 'text' | 'indent' | 'ticked'> | undefined = heading
      ? { text: heading.title, indent: -1 }
      : listed.get(number);
    if (!item) {
      if (open && /^\s*(WHEN|WHILE|WHERE|IF|THE)\b.*\bSHALL\b/.test(plain(text)) && !listed.has(number - 1)) {
        open.criteria.push({ text: plain(text), line: number });
      }
      continue;
    }
    const nested = open !== undefined && item.indent > open.indent;
    // A word such as `utf-8` is an id only where it is set off as one.
    const isSetOff = !nested && /^(?:\*\*|\S+:)/.test(item.text);
    const words = isSetOff ? plain(item.text).replace(/^\S+/, withPlainIds) : plain(item.text);
    const [, ids, mark, rest = ''] = DEFINITION.exec(words) ?? [];
    if (ids && (item.text.startsWith('**') || (!nested && (mark || heading || item.ticked !== undefined)))) {
      open = { indent: item.indent, criteria: [] };
      const sections = titles.slice(1, heading ? -1 : undefined);
      const deferred = sections.some(
        (title) => LATER.test(title) || (item.ticked === undefined && /^v[2-9]\b/i.test(title)),
      );
      for (const id of requirementIdsIn(ids)) {
        requirements.push({ id, text: rest, line: number, ticked: item.ticked, deferred, criteria: open.criteria });
      }
    } else if (nested) open?.criteria.push({ text: plain(item.text), line: number });
    else open = undefined;
  }
  return requirements;
}

function traceabilityIn(lines: readonly Line[]): TraceabilityRow[] {
  return tablesIn(lines).flatMap((table) => {
    const phaseColumn = columnOf(table, /phase|阶段/);
    const statusColumn = columnOf(table, /status|state|状态/);
    if (phaseColumn === undefined && statusColumn === undefined) return [];
    const idColumn = phaseColumn === 0 ? 1 : 0;
    return table.rows.flatMap(({ cells, line }) => {
      const ids = requirementIdsIn(plain(cells[idColumn] ?? '').split(/:\s/, 1)[0] ?? '');
      const named = (cells[phaseColumn ?? -1] ?? '').replace(/(?<!\S)\S+ \(removed\)|\([^()]*\)|\bv[\d.]+|[:—].*/g, '');
      const phases = (named.match(new RegExp(`(?<![\\w-])${PHASE_ID}`, 'g')) ?? []).map(canonical);
      return ids.length > 0
        ? [{ ids, phases, status: cells[statusColumn ?? -1], line, phaseColumn, statusColumn }]
        : [];
    });
  });
}
