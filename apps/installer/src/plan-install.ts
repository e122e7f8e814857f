import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { loadPrompts } from '@pan/prompts';
import type { Change, Plan } from './change.ts';
import { fingerprint, isCopyOf, readIfPresent } from './disk.ts';
import { launchers } from './launchers.ts';
import { type Manifest, NOTHING_INSTALLED, readManifest } from './manifest.ts';
import { MANIFEST, PATCHES, RUNTIME } from './paths.ts';
import { withdrawFile } from './plan-uninstall.ts';
import { planSettings } from './settings/plan.ts';
import type { Target } from './target.ts';

/** A first install, an update and the repair of a fresh clone are all the same plan. Writes nothing. */
export function planInstall(target: Target, runtime: string): Plan {
  const { host, folder } = target;
  const installed = readManifest(folder);
  const before = installed ?? NOTHING_INSTALLED;
  const wanted = { ...launchers(target), ...host.render(loadPrompts(), target.pan) };
  const settings = planSettings(target, before.settings, host.hookEntries(target.hook));

  const plan: Plan = [];
  const manifest: Manifest = { files: {}, displaced: {}, settings: settings.record };
  for (const [path, content] of Object.entries(wanted)) {
    const { changes, savedAs } = placeFile(folder, path, content, before.files[path]);
    plan.push(...changes);
    manifest.files[path] = fingerprint(content);
    const original = path in before.files ? before.displaced[path] : savedAs;
    if (original) manifest.displaced[path] = original;
  }
  const retired = Object.keys(before.files).filter((path) => !(path in wanted));
  plan.push(...retired.flatMap((path) => withdrawFile(folder, path, before)));
  if (!isCopyOf(runtime, join(folder, RUNTIME))) {
    plan.push({ action: 'copy', path: RUNTIME, from: runtime, note: 'the runtime; git ignores it' });
  }
  plan.push(...settings.changes);
  if (!isDeepStrictEqual(manifest, installed)) {
    const content = `${JSON.stringify(manifest, null, 2)}\n`;
    plan.push({ action: installed ? 'update' : 'create', path: MANIFEST, content });
  }
  return plan;
}

interface Placement {
  changes: Change[];
  savedAs?: string;
}

function placeFile(folder: string, path: string, content: string, recorded: string | undefined): Placement {
  const present = readIfPresent(folder, path);
  if (!present) return { changes: [{ action: 'create', path, content }] };
  if (fingerprint(present) === fingerprint(content)) return { changes: [] };
  if (fingerprint(present) === recorded) return { changes: [{ action: 'update', path, content }] };
  if (fingerprint(content) === recorded) {
    return { changes: [{ action: 'keep', path, note: 'you edited it, and PAN has no newer version' }] };
  }
  const savedAs = unusedPath(folder, `${PATCHES}/${path}`);
  const changes: Change[] = [
    { action: 'create', path: savedAs, content: present, note: `your version of ${path}` },
    { action: 'update', path, content },
  ];
  return { changes, savedAs };
}

function unusedPath(folder: string, path: string): string {
  let candidate = path;
  for (let copy = 2; existsSync(join(folder, candidate)); copy++) candidate = `${path}.${copy}`;
  return candidate;
}
