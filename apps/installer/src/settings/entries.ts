import { isDeepStrictEqual } from 'node:util';
import type { SettingsEntry } from '@pan/adapters';
import { getNodeValue, type Node } from 'jsonc-parser';
import { descend, type Settings } from './document.ts';
import { append, paddingOf, remove } from './splice.ts';

/** An entry, with what it takes to remove it without a trace. */
export interface AddedEntry extends SettingsEntry {
  /** How many keys of `list` were there already. The rest are PAN's. */
  depth: number;
  padding?: string;
}

export function addEntry(settings: Settings, entry: SettingsEntry): { text: string; added: AddedEntry } {
  const trail = descend(settings, entry.list);
  const depth = trail.length - 1;
  const container = trail[depth] as Node;
  const [key, ...deeper] = entry.list.slice(depth);
  const value =
    key === undefined ? entry.value : deeper.reduceRight<unknown>((inner, name) => ({ [name]: inner }), [entry.value]);
  const padding = paddingOf(settings.text, container);
  return {
    text: append(settings.text, container, key, value),
    added: { ...entry, depth, ...(padding === undefined ? {} : { padding }) },
  };
}

/** Removes the entry if it is still as PAN wrote it, and with it each key of PAN's that holds nothing else. */
export function removeEntry(settings: Settings, entry: AddedEntry): string {
  let member = findEntry(settings, entry);
  if (!member) return settings.text;
  let depth = entry.list.length;
  for (; depth > entry.depth && member.parent?.children?.length === 1; depth--) member = member.parent.parent as Node;
  return remove(settings.text, member, depth === entry.depth ? entry.padding : undefined);
}

export function findEntry(settings: Settings, { list, value }: SettingsEntry): Node | undefined {
  // The parser's objects have no prototype, and their clones do.
  return itemsOf(settings, list).find((item) => isDeepStrictEqual(structuredClone(getNodeValue(item)), value));
}

export function listMentions(settings: Settings, list: string[], text: string): boolean {
  return itemsOf(settings, list).some((item) => JSON.stringify(getNodeValue(item)).includes(text));
}

function itemsOf(settings: Settings, list: string[]): Node[] {
  return descend(settings, list)[list.length]?.children ?? [];
}
