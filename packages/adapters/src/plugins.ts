import { readFileSync } from 'node:fs';

/** The source of the plugin through which OpenCode calls `pan-hook`. */
export function opencodePlugin(): string {
  return readFileSync(new URL('../assets/opencode-plugin/pan.js', import.meta.url), 'utf8');
}
