/** Narrows a list by its items' keys, so that comparing two long lists need not try every pair. */
export class Lookup<Item> {
  readonly #items: readonly Item[];
  readonly #keysOf: (item: Item) => readonly string[];
  #byKey: Map<string, Item[]> | undefined;

  constructor(items: readonly Item[], keysOf: (item: Item) => readonly string[]) {
    this.#items = items;
    this.#keysOf = keysOf;
  }

  /** The items that have the rarest of these keys, in their order. Any item that has them all is among them. */
  candidates(keys: readonly string[]): readonly Item[] {
    this.#byKey ??= this.#index();
    const lists = keys.map((key) => this.#byKey?.get(key) ?? []);
    return lists.reduce<readonly Item[]>((best, list) => (list.length < best.length ? list : best), this.#items);
  }

  #index(): Map<string, Item[]> {
    const byKey = new Map<string, Item[]>();
    for (const item of this.#items) {
      for (const key of new Set(this.#keysOf(item))) if (!byKey.get(key)?.push(item)) byKey.set(key, [item]);
    }
    return byKey;
  }
}
