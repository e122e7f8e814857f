import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PanError } from '@pan/store';

export const pathOf = (place: string | URL): string => (place instanceof URL ? fileURLToPath(place) : place);

export function filesIn(folder: string, ending: string): string[] {
  if (!existsSync(folder)) {
    throw new PanError('invalid_rules', `There is no ${folder}.`, {
      fix: "Correct the product's `prompts` or `rules`.",
    });
  }
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files.flatMap((file) => (file.endsWith(ending) ? file.replaceAll('\\', '/') : [])).sort();
}
