import { isDeepStrictEqual } from 'node:util';
import { type ParseError, parse } from 'jsonc-parser';
import type { Registration, SettingsEntry } from './host.ts';

const HEADING = /^(#|<!--) Added by pan-install --\w+( -->)?\n\n/gm;

/** Whether one of the user's files has gained some of PAN's registrations, and has changed in no other way. */
export function differsByRegistering(before: string, after: string, registrations: readonly Registration[]): boolean {
  const [was, is] = [before, after].map((text) => apart(text, registrations));
  return !!was && !!is && is.found > was.found && isDeepStrictEqual(was.rest, is.rest);
}

/** How many registrations the text holds, and what else. Undefined if it cannot be read. */
function apart(text: string, registrations: readonly Registration[]): { found: number; rest: unknown } | undefined {
  const blocks = registrations.flatMap((one) => (one.format === 'json' ? [] : one.block.trim()));
  if (blocks.length > 0) {
    const rest = blocks.reduce((left, block) => left.replace(block, ''), text.replace(HEADING, ''));
    return { found: blocks.filter((block) => text.includes(block)).length, rest: rest.trim() };
  }
  const errors: ParseError[] = [];
  const rest: unknown = structuredClone(parse(text.trim() || '{}', errors, { allowTrailingComma: true }));
  const entries = registrations.flatMap((one) => (one.format === 'json' ? one.entries : []));
  return errors.length > 0 ? undefined : { found: entries.filter((entry) => takeOut(rest, entry)).length, rest };
}

/** Removes the entry if it is there, and each key on its path that is then empty. */
function takeOut(value: unknown, { path: [name, ...path], ...entry }: SettingsEntry): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const holder = value as Record<string, unknown>;
  if (name !== undefined) {
    const wasThere = takeOut(holder[name], { ...entry, path });
    if ([[], {}].some((empty) => isDeepStrictEqual(holder[name], empty))) delete holder[name];
    return wasThere;
  }
  if (entry.key !== undefined) return isDeepStrictEqual(holder[entry.key], entry.value) && delete holder[entry.key];
  if (!Array.isArray(value)) return false;
  const at = value.findIndex((item) => isDeepStrictEqual(item, entry.value));
  return at >= 0 && value.splice(at, 1).length > 0;
}
