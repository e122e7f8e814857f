import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';
import { PAN_FILES } from '../installation.ts';
import { ownFiles } from '../installed.ts';
import type { Change, Plan } from './change.ts';
import { fingerprint, isCopyOf, readIfPresent } from './disk.ts';
import { asJson, type Manifest, NOTHING_INSTALLED, readManifest } from './manifest.ts';
import { withdrawFile } from './plan-uninstall.ts';
import type { Drafts } from './settings/drafts.ts';
import { planShared } from './settings/plan.ts';
import type { Target } from './target.ts';

/** A first install, an update and the repair of a fresh clone are all the same plan. Writes nothing. */
export function planInstall(target: Target, drafts: Drafts, runtime: string): Plan {
  const { host, folder } = target;
  const installed = readManifest(folder);
  const before = installed ?? NOTHING_INSTALLED;
  const wanted = ownFiles(host, target);
  const shared = planShared(target, drafts, before.shared, host.register(target));

  const plan: Plan = [];
  const manifest: Manifest = { files: {}, displaced: {}, shared: shared.records };
  for (const [path, content] of Object.entries(wanted)) {
    const { changes, savedAs } = placeFile(folder, path, content, before.files[path]);
    plan.push(...changes);
    manifest.files[path] = fingerprint(content);
    const original = path in before.files ? before.displaced[path] : savedAs;
    if (original) manifest.displaced[path] = original;
  }
  const retired = Object.keys(before.files).filter((path) => !(path in wanted));
  plan.push(...retired.flatMap((path) => withdrawFile(folder, path, before)));
  if (!isCopyOf(runtime, join(folder, PAN_FILES.runtime))) {
    plan.push({ action: 'copy', path: PAN_FILES.runtime, from: runtime, note: 'the runtime; git ignores it' });
  }
  const recording = { path: PAN_FILES.manifest, content: asJson(manifest) };
  // An entry in the user's files must be on record for as long as it is there.
  if (!installed) return [...plan, { action: 'create', ...recording }, ...shared.changes];
  plan.push(...shared.changes);
  if (!isDeepStrictEqual(JSON.parse(recording.content), installed)) plan.push({ action: 'update', ...recording });
  return plan;
}

interface Placement {
  changes: Change[];
  savedAs?: string;
}

function placeFile(folder: string, path: string, content: string, recorded: string | undefined): Placement {
  const present = readIfPresent(folder, path);
  const write: Change = { action: present ? 'update' : 'create', path, content, isStock: true };
  // A power cut can leave a new file empty.
  if (!present?.length) return { changes: [write] };
  if (fingerprint(present) === fingerprint(content)) return { changes: [] };
  if (fingerprint(present) === recorded) return { changes: [write] };
  if (fingerprint(content) === recorded) {
    return { changes: [{ action: 'keep', path, note: 'you edited it, and PAN has no newer version' }] };
  }
  const savedAs = unusedPath(folder, `${PAN_FILES.patches}/${path}`);
  const changes: Change[] = [{ action: 'create', path: savedAs, content: present, note: `your version of ${path}` }];
  const base = originalOf(folder, path);
  if (base !== undefined && fingerprint(base) === recorded) {
    changes.push({
      action: 'create',
      path: `${savedAs}.base`,
      content: base,
      note: 'for `pan patches` to merge it back',
    });
  }
  return { changes: [...changes, write], savedAs };
}

function originalOf(folder: string, path: string): string | undefined {
  return parse(readIfPresent(folder, PAN_FILES.originals)?.toString() ?? '')?.[path];
}

function unusedPath(folder: string, path: string): string {
  let candidate = path;
  for (let copy = 2; existsSync(join(folder, candidate)); copy++) candidate = `${path}.${copy}`;
  return candidate;
}
