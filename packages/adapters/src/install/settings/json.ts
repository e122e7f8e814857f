import { isDeepStrictEqual } from 'node:util';
import type { SettingsEntry } from '../../host.ts';
import { PAN_FILES } from '../../installation.ts';
import type { Edit, Settings } from './document.ts';
import { type AddedEntry, addEntry, findEntry, hasKey, listMentions, removeEntry, removeHandlers } from './entries.ts';

export function editJson(original: Settings, recorded: AddedEntry[], wanted: SettingsEntry[]): Edit {
  const settings = { ...original };
  for (const entry of recorded.toReversed()) {
    if (wanted.some(sameAs(entry))) continue;
    settings.text = removeEntry(settings, entry);
    settings.text = removeHandlers(settings, entry);
  }
  const entries: AddedEntry[] = [];
  for (const entry of wanted) {
    const known = recorded.find(sameAs(entry));
    const isThere = findEntry(settings, entry) !== undefined;
    if (!isThere && !hasKey(settings, entry) && !isTuned(settings, entry)) {
      const { text, added } = addEntry(settings, entry);
      settings.text = text;
      entries.push(added);
    } else if (known || (isThere && mentions(entry, 'pan/'))) {
      entries.push(known ?? { ...entry, depth: entry.path.length });
    }
  }
  const tuned = (wanted.length > 0 ? wanted : recorded).some((entry) => isTuned(settings, entry));
  const advice = wanted.length > 0 ? '' : '; remove it yourself, since that file is going';
  return {
    text: settings.text,
    entries,
    ...(tuned && { kept: `you edited the hook that runs ${PAN_FILES.hookLauncher}${advice}` }),
  };
}

/** A hook that the user has tuned stands in for ours, which would otherwise run twice. */
function isTuned(settings: Settings, entry: SettingsEntry): boolean {
  return (
    entry.key === undefined && listMentions(settings, entry, PAN_FILES.hookLauncher) && !findEntry(settings, entry)
  );
}

function mentions({ value }: SettingsEntry, text: string): boolean {
  return JSON.stringify(value).includes(text);
}

function sameAs({ path, key, value }: SettingsEntry): (other: SettingsEntry) => boolean {
  return (other) => isDeepStrictEqual([other.path, other.key, other.value], [path, key, value]);
}
