import type { Planning } from '@pan/planning';
import { localFolder } from '../army/folder.ts';
import type { Project } from '../open.ts';
import type { Item } from './item.ts';
import { type Scan, type ScanOptions, scanForWork } from './scan.ts';
import { Shelf } from './shelf.ts';

export const DEFAULT_ITEMS = 10;

/** The most urgent items, kept for work in a session. `left` counts the others. */
export async function planFocus(
  project: Project,
  { maxItems = DEFAULT_ITEMS, ...options }: ScanOptions & { maxItems?: number | undefined },
): Promise<Scan & { left: number }> {
  const { items, obstacle } = await scanForWork(project, options);
  const chosen = items.slice(0, maxItems);
  await Promise.all(chosen.map((item) => shelfOf(project.planning).put(item)));
  return { items: chosen, left: items.length - chosen.length, obstacle };
}

export function plannedItem(planning: Planning, id: string): Promise<Item> {
  return shelfOf(planning).get(id);
}

function shelfOf(planning: Planning): Shelf {
  return new Shelf(localFolder(planning, 'focus/items'));
}
