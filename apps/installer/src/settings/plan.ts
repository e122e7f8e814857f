import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { SettingsEntry } from '@pan/adapters';
import { type Change, rewrite } from '../change.ts';
import { readIfPresent } from '../disk.ts';
import type { SettingsRecord } from '../manifest.ts';
import { HOOK_LAUNCHER } from '../paths.ts';
import type { Target } from '../target.ts';
import { decode } from './document.ts';
import { type AddedEntry, addEntry, findEntry, listMentions, removeEntry } from './entries.ts';

const EMPTY = '{}\n';

/** Takes the host's settings from the entries on record to those wanted, leaving every other byte as it is. */
export function planSettings(
  { host, folder }: Target,
  record: SettingsRecord,
  wanted: SettingsEntry[],
): { changes: Change[]; record: SettingsRecord } {
  const path = host.layout.settingsFile;
  const file = join(folder, path);
  const bytes = readIfPresent(folder, path);
  const before = bytes && decode(file, bytes).text;
  const settings = { file, text: before?.trim() ? before : EMPTY };
  const blank = before?.trim() ? record.blank : (before ?? null);

  for (const entry of record.entries.toReversed()) {
    if (!wanted.some(sameAs(entry))) settings.text = removeEntry(settings, entry);
  }
  const entries: AddedEntry[] = [];
  for (const entry of wanted) {
    // A hook that the user has tuned stands in for ours, which would otherwise run twice.
    if (listMentions(settings, entry.list, HOOK_LAUNCHER)) {
      entries.push(record.entries.find(sameAs(entry)) ?? { ...entry, depth: entry.list.length });
    } else {
      const { text, added } = addEntry(settings, entry);
      settings.text = text;
      entries.push(added);
    }
  }

  const after = settings.text === EMPTY && blank !== undefined ? (blank ?? undefined) : settings.text;
  const changes = rewrite(path, before, after);
  const isTuned = (entry: SettingsEntry): boolean =>
    listMentions(settings, entry.list, HOOK_LAUNCHER) && !findEntry(settings, entry);
  if ((wanted.length > 0 ? wanted : record.entries).some(isTuned)) {
    changes.push({ action: 'keep', path, note: `you edited the hook that runs ${HOOK_LAUNCHER}` });
  }
  return { changes, record: { entries, ...(blank === undefined ? {} : { blank }) } };
}

function sameAs({ list, value }: SettingsEntry): (other: SettingsEntry) => boolean {
  return (other) => isDeepStrictEqual([other.list, other.value], [list, value]);
}
