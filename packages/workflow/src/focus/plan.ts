import { join } from 'node:path';
import type { Planning } from '@pan/planning';
import { hideFromGit } from '@pan/store';
import type { Project } from '../open.ts';
import type { Item } from './item.ts';
import { type Scan, type ScanOptions, scanForWork } from './scan.ts';
import { Shelf } from './shelf.ts';

const FOLDER = 'focus/items';

export const DEFAULT_ITEMS = 10;

/** The most urgent items, kept for work in a session. `left` counts the others. */
export async function planFocus(
  project: Project,
  { maxItems = DEFAULT_ITEMS, ...options }: ScanOptions & { maxItems?: number | undefined },
): Promise<Scan & { left: number }> {
  const { items, obstacle } = await scanForWork(project, options);
  const shelf = new Shelf(hideFromGit(join(project.planning.dir, FOLDER)));
  const chosen = items.slice(0, maxItems);
  await Promise.all(chosen.map((item) => shelf.put(item)));
  return { items: chosen, left: items.length - chosen.length, obstacle };
}

export function plannedItem(planning: Planning, id: string): Promise<Item> {
  return new Shelf(join(planning.dir, FOLDER)).get(id);
}
