import { shellWord } from '@pan/page/words';
/** The flag that accepts a test or a path, safe to paste into a POSIX shell. */
export function acceptFlag(selector: string): string {
  return `--accept ${shellWord(selector.replace(/^-/, './-'))}`;
}

export function lastLines(output: string, amount = 15): string {
  return output.trimEnd().split('\n').slice(-amount).join('\n');
}
