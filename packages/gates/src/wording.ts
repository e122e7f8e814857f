export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** The flag that accepts a test or a path, safe to paste into a POSIX shell. */
export function acceptFlag(selector: string): string {
  return `--accept ${/^\w[\w./-]*$/.test(selector) ? selector : `'${selector.replaceAll("'", `'\\''`)}'`}`;
}

export function lastLines(output: string, amount = 15): string {
  return output.trimEnd().split('\n').slice(-amount).join('\n');
}
