import { isUtf8 } from 'node:buffer';
import { PanError } from '@pan/store';
import { type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type { SharedRecord } from '../manifest.ts';

/** One of the user's files. JSON may have comments and trailing commas. */
export interface Settings {
  file: string;
  text: string;
}

/** The file's new text, and what in it is PAN's. */
export interface Edit extends Omit<SharedRecord, 'blank'> {
  text: string;
  /** Why something was left as the user has it. */
  kept?: string;
}

const MAX_BYTES = 8 * 2 ** 20;
const MAX_NESTING = 100;

export function decode(file: string, bytes: Buffer): Settings {
  if (bytes.length > MAX_BYTES) throw unreadable({ file, text: '' }, 0, 'it is larger than 8 MB');
  const settings = { file, text: bytes.toString() };
  if (!isUtf8(bytes)) throw unreadable(settings, 0, 'it is not saved as UTF-8');
  return settings;
}

/** The values along a path of keys, from the root down to the last that exists. `end` is the last key's type. */
export function descend(settings: Settings, path: string[], end: 'array' | 'object'): [Node, ...Node[]] {
  checkNesting(settings);
  const errors: ParseError[] = [];
  // A space in place of the byte order mark keeps every offset.
  const root = parseTree(settings.text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  if (errors[0]) throw unreadable(settings, errors[0].offset, inWords(printParseErrorCode(errors[0].error)));
  if (root?.type !== 'object') throw unreadable(settings, 0, 'it is not an object');

  const trail: [Node, ...Node[]] = [root];
  for (const [depth, key] of path.entries()) {
    // Of two equal keys, hosts read the last.
    const value = trail[depth]?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
    if (!value) break;
    const type = depth === path.length - 1 ? end : 'object';
    if (value.type !== type) throw unreadable(settings, value.offset, `"${key}" is not an ${type}`);
    trail.push(value);
  }
  return trail;
}

function checkNesting(settings: Settings): void {
  let depth = 0;
  const open = (offset: number): void => {
    if (++depth > MAX_NESTING) throw unreadable(settings, offset, `it is nested more than ${MAX_NESTING} deep`);
  };
  const close = (): void => void depth--;
  visit(settings.text, { onObjectBegin: open, onArrayBegin: open, onObjectEnd: close, onArrayEnd: close });
}

export function unreadable({ file, text }: Settings, offset: number, why: string): PanError {
  const line = text.slice(0, offset).split('\n').length;
  return new PanError('unreadable_settings', `${file}:${line} cannot be read: ${why}.`, {
    fix: 'Correct the file and run the command again. Nothing was written.',
    file,
    line,
  });
}

function inWords(errorCode: string): string {
  return errorCode.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}
