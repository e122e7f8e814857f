import { join } from 'node:path';
import { PAN_FILES } from '../installation.ts';
import type { Plan } from './change.ts';
import { asJson, readManifest } from './manifest.ts';
import type { Drafts } from './settings/drafts.ts';
import { planShared } from './settings/plan.ts';
import type { Target } from './target.ts';

/** Two hosts can read one entry, which the first of them wrote. When that one leaves, the other writes its own. */
export function planHandover(staying: Target, drafts: Drafts): Plan {
  const { host, folder } = staying;
  const manifest = readManifest(folder);
  if (!manifest) return [];
  const touched = <T>(byPath: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(byPath).filter(([path]) => drafts.has(join(folder, path))));
  const { changes, records } = planShared(staying, drafts, touched(manifest.shared), touched(host.register(staying)));
  if (changes.every(({ action }) => action === 'keep')) return [];
  const content = asJson({ ...manifest, shared: { ...manifest.shared, ...records } });
  return [{ action: 'update', path: PAN_FILES.manifest, content }, ...changes];
}
