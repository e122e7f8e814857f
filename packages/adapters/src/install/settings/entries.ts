import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import type { SettingsEntry } from '../../host.ts';
import { descend, type Settings } from './document.ts';
import { append, paddingOf, remove } from './splice.ts';

/** An entry, with what it takes to remove it without a trace. */
export interface AddedEntry extends SettingsEntry {
  /** How many keys of `path` were there already. The rest are PAN's. */
  depth: number;
  padding?: string;
}

export function addEntry(settings: Settings, entry: SettingsEntry): { text: string; added: AddedEntry } {
  const trail = trailTo(settings, entry);
  const depth = trail.length - 1;
  const container = trail[depth] as Node;
  const [key = entry.key, ...deeper] = entry.path.slice(depth);
  const innermost = entry.key === undefined ? [entry.value] : { [entry.key]: entry.value };
  const value =
    depth === entry.path.length
      ? entry.value
      : deeper.reduceRight<unknown>((inner, name) => ({ [name]: inner }), innermost);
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
  let depth = entry.path.length;
  for (; depth > entry.depth && member.parent?.children?.length === 1; depth--) member = member.parent.parent as Node;
  return remove(settings.text, member, depth === entry.depth ? entry.padding : undefined);
}

/** Takes the handlers of a hook's entry out of any group that holds them beside others. */
export function removeHandlers(settings: Settings, entry: SettingsEntry): string {
  const { hooks: handlers = [] }: { hooks?: unknown[] } = Object(entry.value);
  const handler = rivalsOf(settings, entry)
    .map((group) => findNodeAtLocation(group, ['hooks'])?.children ?? [])
    .flatMap((members) => (members.length > 1 ? members : []))
    .find((member) => handlers.some((own) => isDeepStrictEqual(structuredClone(getNodeValue(member)), own)));
  return handler
    ? removeHandlers({ ...settings, text: remove(settings.text, handler, undefined) }, entry)
    : settings.text;
}

export function findEntry(settings: Settings, entry: SettingsEntry): Node | undefined {
  return rivalsOf(settings, entry).find((member) => {
    const node = entry.key === undefined ? member : (member.children?.[1] as Node);
    // The parser's objects have no prototype, and their clones do.
    return isDeepStrictEqual(structuredClone(getNodeValue(node)), entry.value);
  });
}

export function hasKey(settings: Settings, entry: SettingsEntry): boolean {
  return entry.key !== undefined && rivalsOf(settings, entry).length > 0;
}

export function listMentions(settings: Settings, entry: SettingsEntry, text: string): boolean {
  return rivalsOf(settings, entry).some((item) => JSON.stringify(getNodeValue(item)).includes(text));
}

/** The items of the entry's list, or the properties that have its key. */
function rivalsOf(settings: Settings, entry: SettingsEntry): Node[] {
  const members = trailTo(settings, entry)[entry.path.length]?.children ?? [];
  return members.filter(({ children }) => entry.key === undefined || children?.[0]?.value === entry.key);
}

function trailTo(settings: Settings, { path, key }: SettingsEntry): Node[] {
  return descend(settings, path, key === undefined ? 'array' : 'object');
}
