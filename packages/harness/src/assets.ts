import { fileURLToPath } from 'node:url';

export function asset(name: 'relay.cjs' | 'import.cjs'): string {
  return fileURLToPath(new URL(`../assets/harness/${name}`, import.meta.url));
}
