import { readdirSync, readFileSync } from 'node:fs';

/** The source of the plugin through which OpenCode calls `pan-hook`. */
export function opencodePlugin(): string {
  return readFileSync(new URL('../assets/opencode-plugin/pan.js', import.meta.url), 'utf8');
}

/** The sources of Claude Code's workflow scripts, by file name. */
export function claudeWorkflows(): Record<string, string> {
  const folder = new URL('../assets/claude-workflows/', import.meta.url);
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), 'utf8')]));
}
