import { join } from 'node:path';
import { PanError, readText, writeAtomic } from '@pan/store';
import type { Item } from './item.ts';

/** Keeps items as they were found. Work on one may take away the very thing that a scan finds it by. */
export class Shelf {
  constructor(private readonly folder: string) {}

  put(item: Item): Promise<void> {
    return writeAtomic(join(this.folder, `${item.id}.json`), `${JSON.stringify(item, null, 2)}\n`);
  }

  async get(id: string): Promise<Item> {
    const text = /^[a-z]+-[\da-f]+$/.test(id) ? await readText(join(this.folder, `${id}.json`)) : undefined;
    if (text !== undefined) return JSON.parse(text);
    throw new PanError('unknown_item', `No item ${id} has been planned.`, { fix: 'Take an id from `pan focus plan`.' });
  }
}
