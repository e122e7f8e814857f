import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Planning } from '@pan/planning';
import { shippedLearnings } from '../assets.ts';
import { merged } from '../merged.ts';
import { type Learning, learningsIn } from './topic.ts';

const SOURCE = 'packages/learning';

export type Scope = 'universal' | 'internal';

export interface Promoted extends Learning {
  scope: Scope;
  topic: string;
  /** From the project's root, unless it is `shipped`. */
  file: string;
  /** It came with PAN, and is not the project's to change. */
  shipped: boolean;
}

export function isCheckoutOfPan(root: string): boolean {
  const manifest = join(root, SOURCE, 'package.json');
  return existsSync(manifest) && /"name":\s*"@pan\/learning"/.test(readFileSync(manifest, 'utf8'));
}

/** Where a project keeps a scope's learnings, from its root. In PAN's source, only `assets` is ever packed. */
export function shelfOf({ root, folder }: Planning, scope: Scope): string {
  if (!isCheckoutOfPan(root)) return `${folder}/learnings/${scope}`;
  return scope === 'universal' ? `${SOURCE}/assets/learnings` : `${SOURCE}/internal`;
}

/** Those that came with PAN, and then the project's own. */
export function listPromoted(planning: Planning): Promoted[] {
  const onShelf = (folder: string, scope: Scope, shipped = false): Promoted[] =>
    planning.disk
      .list(folder)
      .files.filter((name) => name.endsWith('.md'))
      .flatMap((name) => {
        const place = { scope, topic: name.slice(0, -3), file: `${folder}/${name}`, shipped };
        return learningsIn(merged(planning.disk.read(place.file), place.file)).map((learning) => ({
          ...learning,
          ...place,
        }));
      });
  return [
    ...(isCheckoutOfPan(planning.root) ? [] : onShelf(shippedLearnings(), 'universal', true)),
    ...onShelf(shelfOf(planning, 'universal'), 'universal'),
    ...onShelf(shelfOf(planning, 'internal'), 'internal'),
  ];
}
