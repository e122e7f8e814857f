import { readFileSync } from 'node:fs';

/**
 * The form of a planning document. Code fills in each `{{name}}` from `values`, and whoever writes the document
 * replaces each `[[blank]]`.
 */
export function template(name: string, values: Record<string, string> = {}): string {
  const text = readFileSync(new URL(`../assets/templates/${name}.md`, import.meta.url), 'utf8');
  return text.replace(/\{\{(\w+)\}\}/g, (_, key: string) => values[key] ?? '');
}

export function blanksOf(name: string): string[] {
  return [...new Set(template(name).match(/\[\[[^[\]]+\]\]/g))];
}
