import { PanError } from '@pan/store';
import { parse, TomlError } from 'smol-toml';
import type { Registration } from '../../host.ts';
import { type Edit, type Settings, unreadable } from './document.ts';

type Wanted = Exclude<Registration, { format: 'json' }>;

/** Lines that PAN put at the end of a Markdown or TOML file. */
export interface AddedBlock {
  text: string;
  /** How many line breaks it put before them. */
  gap: number;
  /** In TOML, the table that they define. */
  table?: string[];
}

export function editBlock(settings: Settings, host: string, recorded?: AddedBlock, wanted?: Wanted): Edit {
  const { text } = settings;
  const native = (lines: string): string => (text.includes('\r\n') ? lines.replaceAll('\n', '\r\n') : lines);
  const mark = `Added by pan-install --${host}`;
  const table = wanted?.format === 'toml' ? wanted.table : recorded?.table;
  const heading = table ? `# ${mark}` : `<!-- ${mark} -->`;
  const block = wanted && { text: `${heading}\n\n${wanted.block.trim()}\n`, ...(table && { table }) };
  const isDefined = table !== undefined && defines(settings, table);

  // A run that was cut short may have written the new block and not its record.
  const candidates = [recorded, block && { ...block, gap: recorded?.gap ?? 0 }];
  const known = candidates.find((candidate) => candidate && text.includes(native(candidate.text)));
  if (known) {
    const start = text.indexOf(native(known.text));
    const [above, below] = [text.slice(0, start), text.slice(start + native(known.text).length)];
    const gap = native('\n'.repeat(known.gap));
    // What follows needs the line breaks, unless it brings its own.
    const closesUp = above.endsWith(gap) && /^(\r?\n|$)/.test(below);
    const without = above.slice(0, above.length - (closesUp ? gap.length : 0)) + below;
    // Keys that the user put below PAN's table would fall into the one above.
    const isExtended = table && !/^(\s|#.*\n)*(#.*)?(\[|$)/.test(below);
    if (block) return { text: above + native(block.text) + below, block: { ...block, gap: known.gap } };
    if (!isExtended && !(table && defines({ ...settings, text: without }, table))) return { text: without };
  }
  if (text.includes(heading)) return { text, block: recorded, kept: 'you edited what PAN added to it' };
  if (!block || isDefined) return { text };

  const gap = text === '' ? 0 : text.endsWith('\n') ? 1 : 2;
  const extended = text + native('\n'.repeat(gap) + block.text);
  if (table) checkExtensible({ ...settings, text: extended }, table);
  return { text: extended, block: { ...block, gap } };
}

function checkExtensible(extended: Settings, table: string[]): void {
  try {
    defines(extended, table);
  } catch (cause) {
    const { file } = extended;
    throw new PanError('unreadable_settings', `${file} has ${table[0]} as an inline table, which cannot be added to.`, {
      fix: `Write each of its entries as a section, such as [${table[0]}.name]. Nothing was written.`,
      file,
      cause,
    });
  }
}

/** Throws if the text is not TOML. */
function defines(settings: Settings, table: string[]): boolean {
  try {
    const document: unknown = parse(settings.text.replace(/^\uFEFF/, ''));
    return table.reduce((inner, key) => (inner as Record<string, unknown>)?.[key], document) !== undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const offset = settings.text.split('\n', error.line).join('\n').length;
    throw unreadable(settings, offset, error.message.split('\n')[0] as string);
  }
}
