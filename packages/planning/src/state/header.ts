import type { Draft } from '../text/draft.ts';

/**
 * Brings keys that the frontmatter already has into line with the body, for the tools that read them.
 * It goes line by line, because a state's frontmatter is often not valid YAML and must not stop an edit.
 */
export function syncHeader(draft: Draft, values: Record<string, string | number | undefined>): void {
  if (draft.line(1).trim() !== '---') return;
  const end = draft.end;
  for (let number = 2; number <= end && draft.line(number).trim() !== '---'; number++) {
    const [, indent = '', key = '', old = ''] = /^( *)(\w+):[ \t]*(\S.*)$/.exec(draft.line(number)) ?? [];
    const value = Object.hasOwn(values, key) ? values[key] : undefined;
    const wraps = draft.line(number + 1).search(/\S/) > indent.length;
    if (value === undefined || wraps || old.replace(/^["']|["']$/g, '') === String(value)) continue;
    const bare =
      typeof value === 'number' || (/^[a-z][\w .-]*$/i.test(value) && !/^(true|false|null|yes|no)$/i.test(value));
    draft.edit(number, () => `${indent}${key}: ${bare ? value : JSON.stringify(value)}`);
  }
}
