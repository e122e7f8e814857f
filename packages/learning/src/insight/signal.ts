/** Something went wrong; something was left undone; something was done again. */
export type Kind = 'error' | 'gap' | 'repeat';

/** One thing on record that may be an instance of a pattern. */
export interface Signal {
  kind: Kind;
  /** Signals with the same summary are one pattern, so it names no file, phase or time. */
  summary: string;
  /** Whose work it was, if that is known. */
  agent?: string | undefined;
  /** The record, from the project's root, with its line or the item in it. */
  source: string;
  at: string;
  detail: string;
  /** What the session cost that was lost, or had to be repeated. */
  usd?: number | undefined;
}

/** The items that follow an earlier one with the same key. */
export function repeatsIn<Item>(items: readonly Item[], keyOf: (item: Item) => unknown[]): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size === seen.add(JSON.stringify(keyOf(item))).size);
}
