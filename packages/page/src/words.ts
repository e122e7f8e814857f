/** `3 tests`, `1 test`. */
export function count(amount: number | readonly unknown[], noun: string, plural = `${noun}s`): string {
  const size = typeof amount === 'number' ? amount : amount.length;
  return `${size} ${size === 1 ? noun : plural}`;
}

/** Text as one word of a POSIX shell command. */
export function shellWord(text: string): string {
  return /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The first five, and how many more there are. */
export function someOf(items: readonly string[], separator = ', '): string {
  return `${items.slice(0, 5).join(separator)}${items.length > 5 ? ` and ${items.length - 5} more` : ''}`;
}

/** `src/cart.js:9`, or as much of that as is known. */
export function placeOf({ file, line }: { file?: string | null | undefined; line?: number | undefined }): string {
  return [file, file && line].filter(Boolean).join(':');
}
