/** The last part of a symbol, however it is typed. Empty for none. */
export function nameOf(symbol = ''): string {
  return /^\w*$/.test(symbol) ? symbol.toLowerCase() : (partsOf(symbol).at(-1) ?? '');
}

/** `Cart.clear()` is `clear`, and is not `Wishlist.clear`. */
export function sameSymbol(a: string, b: string): boolean {
  if (nameOf(a) !== nameOf(b)) return false;
  const [ours, theirs] = [partsOf(a).at(-2), partsOf(b).at(-2)];
  return !ours || !theirs || ours === theirs;
}

export function mentions(text: string, symbol: string | undefined): boolean {
  const name = nameOf(symbol);
  return /^[\p{L}\p{N}_]+$/u.test(name) && new RegExp(`(?<!\\w)${name}(?!\\w)`, 'i').test(text);
}

function partsOf(symbol: string): string[] {
  return symbol
    .toLowerCase()
    .replace(/^(?:async |export )*(?:function|def|fn|func|class|method) |\([^()]*\)$/g, '')
    .split(/[.#:]+/)
    .filter((part) => part !== 'prototype' && part !== '');
}
