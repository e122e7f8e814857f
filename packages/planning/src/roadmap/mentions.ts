import { canonical, PHASE_ID } from '../phase-id.ts';
import type { Line } from '../text/outline.ts';
import { plain, undecorated } from '../text/syntax.ts';
import { columnOf, type Table, tablesIn } from '../text/table.ts';
import { saysDone } from './status-words.ts';
import type { ProgressColumns } from './types.ts';

/** A heading, checklist item or table row that stands for a phase. */
export interface Mention {
  kind: 'heading' | 'item' | 'row';
  id: string;
  number: string;
  name: string;
  line: number;
  done?: boolean;
  bold?: boolean;
  /** What a row's Milestone cell says. */
  milestone?: string;
  columns?: ProgressColumns;
  /** The mention may describe a phase that something else defines, but does not show that one exists. */
  weak?: boolean;
}

const RANGE_END = String.raw`(?:[–-]\d[\d.]*(?=\s?[:：]))?`;
const TITLE = new RegExp(
  String.raw`^(?:Phase|阶段)\s*(${PHASE_ID})${RANGE_END}\s*(?:[(（[][^)）\]]*[)）\]]\s*)?(?:$|(?:[:：—–]|[.-](?!\d))\s*(.*)|(?<=\s)(\S.*))$`,
  'is',
);
const CELL = new RegExp(
  String.raw`^(?:Phase\s*)?(${PHASE_ID})(?:$|[.:：)]?\s+(?:[—–-]\s)?(.*)|[.:：](?!\d)(.*))`,
  'is',
);
/** How a title ends when its phase is done: "✅", "(completed 2031-05-09)" or "— COMPLETE". */
const DONE =
  /(?:[✅✓✔]\uFE0F?|[([—–-]\s?(?=completed?|done|shipped))\s?\(?(?:completed?|done|shipped)?[\d\s:/()\]✅-]{0,80}$/i;
const TICK = /^[✅✓✔]/;
const REMARK = /\s?[([](?:inserted|backlog|continued)[)\]]|🚧|📋/gi;

export function phaseHeading({ heading, number: line }: Line): Mention | undefined {
  if (!heading || heading.depth === 1) return undefined;
  const title = plain(heading.title);
  const { 1: number, 2: name, 3: unmarked } = TITLE.exec(undecorated(title)) ?? [];
  if (number === undefined) return undefined;
  const done = TICK.test(heading.title) || DONE.test(title);
  // "Phase 2 notes" may be anything.
  return { kind: 'heading', ...named(number, name ?? unmarked), line, done, weak: unmarked !== undefined };
}

export function phaseItem({ item }: Line): Mention | undefined {
  if (!item || !/phase|阶段/i.test(item.text)) return undefined;
  const done = item.ticked ?? (TICK.test(item.text) || undefined);
  if (done === undefined) return undefined;
  const bold = leadingBold(item.text);
  const title = bold && hasName(bold) ? bold : withoutDescription(item.text);
  const { 1: number, 2: name, 3: unmarked } = TITLE.exec(undecorated(plain(title)).replace(/\]\(.*/, '')) ?? [];
  // "Phase 1 needs a second look" is a to-do.
  if (number === undefined || (unmarked !== undefined && bold === undefined)) return undefined;
  return { kind: 'item', ...named(number, name ?? unmarked), line: item.line, done, bold: bold !== undefined };
}

function leadingBold(text: string): string | undefined {
  const [before = '', bold, after] = text.split('**', 3);
  return bold && after !== undefined && undecorated(before) === '' ? bold : undefined;
}

/** In `**Phase 3**: Export` the name stands outside the bold. */
function hasName(title: string): boolean {
  return /\d\W+[A-Za-z\u00C0-\u1FFF\u3040-\uD7FF]/.test(title);
}

/** `Phase 3: Export - CSV download` gives `Phase 3: Export`. */
function withoutDescription(text: string): string {
  const colon = text.search(/[:：]/);
  return colon < 0 ? text : text.slice(0, colon) + text.slice(colon).replace(/\s(?:[—–-]+\s|\(\d).*/s, '');
}

export function phaseRows(lines: readonly Line[]): Mention[] {
  return tablesIn(lines).flatMap((table) => {
    const columns = progressColumns(table);
    if (!columns) return [];
    return table.rows.flatMap(({ cells, line }): Mention[] => {
      const cell = (column: number | undefined): string | undefined => cells[column ?? -1];
      const [, number, spaced, tight] = CELL.exec(undecorated(plain(cell(columns.phase) ?? ''))) ?? [];
      if (number === undefined) return [];
      const status = cell(columns.status);
      const name =
        spaced ?? tight ?? plain(cell(columns.name ?? (isProgress(columns) ? undefined : columns.phase + 1)) ?? '');
      const milestone = /^v\d[\d.]*/i.exec(plain(cell(columns.milestone) ?? ''))?.[0];
      // Other tools have written the status one cell to the left.
      const done =
        saysDone(status ?? '') || saysDone(cell(columns.plans) ?? '') || cell(columns.phase)?.startsWith('✅');
      return [{ kind: 'row', ...named(number, name), line, done, milestone, columns, weak: !isProgress(columns) }];
    });
  });
}

export function isProgress(columns: ProgressColumns | undefined): boolean {
  return columns?.status !== undefined && (columns.plans ?? columns.completed) !== undefined;
}

export function progressColumns(table: Table): ProgressColumns | undefined {
  const titled = columnOf(table, /^(phases?|阶段)( ?(#|no\.?|name))?$/);
  if (titled === undefined || titled > 1) return undefined;
  const numbered = titled === 1 && /^(#|no\.?|nr\.?)$/.test(table.headers[0] ?? '');
  if (titled === 1 && !numbered && table.headers[0] !== 'milestone') return undefined;
  return {
    phase: numbered ? 0 : titled,
    name: numbered ? 1 : columnOf(table, /^(name|title|名称)$/),
    milestone: columnOf(table, /^(milestone|meilenstein|里程碑)/),
    plans: columnOf(table, /^plans? (complete|done)/) ?? columnOf(table, /^(plans?\b|pläne|计划|已?完成计划)/),
    status: columnOf(table, /^(status|state|状态)/),
    completed: columnOf(table, /^(completed|date|abgeschlossen|完成(日期|时间))/),
  };
}

function named(number: string, title = ''): Pick<Mention, 'id' | 'number' | 'name'> {
  return { id: canonical(number), number, name: title.replace(DONE, '').replace(REMARK, '').trim() };
}
