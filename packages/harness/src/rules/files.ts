import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const pathOf = (place: string | URL): string => (place instanceof URL ? fileURLToPath(place) : place);

export function filesIn(folder: string, ending: string): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files.flatMap((file) => (file.endsWith(ending) ? file.replaceAll('\\', '/') : [])).sort();
}
