const BYTES_A_TOKEN = 4;
const STEM = 6;

/** An estimate, since each model counts in its own way. */
export function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_A_TOKEN);
}

interface Room {
  /** What the work in hand is about. */
  cue: string;
  tokens: number;
  /** How many of the last items come first, whatever the cue. */
  newest?: number;
}

/** The items that fit, in their order. Those that share rare words with the cue come first, and then later ones. */
export function fitting<Item>(items: readonly Item[], textOf: (item: Item) => string, room: Room): Item[] {
  const cue = stemsIn(room.cue);
  const shared = items.map((item) => [...stemsIn(textOf(item))].filter((stem) => cue.has(stem)));
  const having = new Map<string, number>();
  for (const stem of shared.flat()) having.set(stem, (having.get(stem) ?? 0) + 1);
  const rarity = (stem: string): number => Math.log((items.length + 1) / (having.get(stem) ?? 1));
  const ranked = items
    .map((item, index) => {
      const score = (shared[index] ?? []).reduce((sum, stem) => sum + rarity(stem), 0);
      return { item, index, score: index >= items.length - (room.newest ?? 0) ? Number.MAX_VALUE : score };
    })
    .sort((a, b) => b.score - a.score || b.index - a.index);

  let left = room.tokens;
  const chosen = new Set<number>();
  for (const { item, index } of ranked) {
    const tokens = tokensIn(textOf(item));
    if (tokens > left) continue;
    left -= tokens;
    chosen.add(index);
  }
  return items.filter((_, index) => chosen.has(index));
}

function stemsIn(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return new Set(words.map((word) => word.replace(/(?<=...)(?:ing|ed|s)$/, '').slice(0, STEM)));
}
