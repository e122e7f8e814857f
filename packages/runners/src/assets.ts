import { fileURLToPath } from 'node:url';

/** The path of a file that runners load. */
export function hookPath(name: string): string {
  return fileURLToPath(new URL(`../assets/runner-hooks/${name}`, import.meta.url));
}
