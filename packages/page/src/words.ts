/** `3 tests`, `1 test`. */
export function count(amount: number | readonly unknown[], noun: string, plural = `${noun}s`): string {
  const size = typeof amount === 'number' ? amount : amount.length;
  return `${size} ${size === 1 ? noun : plural}`;
}

/** Text as one word of a POSIX shell command. */
export function shellWord(text: string): string {
  return /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
