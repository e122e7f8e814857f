import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PanError, requireAtMost } from '@pan/store';

export const pathOf = (place: string | URL): string => (place instanceof URL ? fileURLToPath(place) : place);

export function filesIn(folder: string, ending: RegExp): string[] {
  if (!existsSync(folder)) {
    throw new PanError('invalid_rules', `There is no ${folder}.`, {
      fix: "Correct the product's `prompts` or `rules`.",
    });
  }
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files.flatMap((file) => (ending.test(file) ? file.replaceAll('\\', '/') : [])).sort();
}

/** A prompt or a table of behaviours. No model would be sent one that is near the limit. */
export function readSmall(file: string): string {
  requireAtMost(1, file);
  return readFileSync(file, 'utf8');
}
