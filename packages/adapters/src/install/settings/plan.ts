import { join } from 'node:path';
import type { Registration } from '../../host.ts';
import { type Change, rewrite } from '../change.ts';
import type { SharedRecord } from '../manifest.ts';
import type { Target } from '../target.ts';
import { editBlock } from './block.ts';
import type { Drafts } from './drafts.ts';
import { editJson } from './json.ts';

/** Takes the user's files from what is on record to what is wanted, leaving every other byte as it is. */
export function planShared(
  { host, folder }: Target,
  drafts: Drafts,
  records: Record<string, SharedRecord>,
  wanted: Record<string, Registration>,
): { changes: Change[]; records: Record<string, SharedRecord> } {
  const result: ReturnType<typeof planShared> = { changes: [], records: {} };
  for (const path of new Set([...Object.keys(wanted), ...Object.keys(records)])) {
    const [file, registration, record = {}] = [join(folder, path), wanted[path], records[path]];
    const before = drafts.read(file);
    if (before === undefined && registration?.format === 'json' && registration.onlyIfPresent) continue;

    const isJson = registration ? registration.format === 'json' : record.entries;
    const empty = isJson ? '{}\n' : '';
    const blank = before?.trim() ? record.blank : (before ?? null);
    const settings = { file, text: before?.trim() ? before : empty };
    const { text, kept, ...added } =
      registration?.format === 'json' || (!registration && isJson)
        ? editJson(settings, record.entries ?? [], registration?.entries ?? [])
        : editBlock(settings, host.name, record.block, registration);

    const after = text.replace('\r', '') === empty && blank !== undefined ? (blank ?? undefined) : text;
    drafts.write(file, after);
    result.changes.push(...rewrite(path, before, after));
    if (kept) result.changes.push({ action: 'keep', path, note: kept });
    // A file that needs nothing from PAN stays off the record, so that every clone has the same one.
    if (registration && (added.entries?.length || added.block)) {
      result.records[path] = { ...added, ...(blank === undefined ? {} : { blank }) };
    }
  }
  return result;
}
