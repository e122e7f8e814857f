import type { LanguageName } from '../../syntax/types.ts';
import { type Operator, withPart } from './operator.ts';

const PAIRS: Record<LanguageName, string> = {
  javascript: 'min/max floor/ceil some/every startsWith/endsWith toUpperCase/toLowerCase trimStart/trimEnd',
  python: 'min/max floor/ceil any/all startswith/endswith upper/lower lstrip/rstrip',
  go: 'min/max Min/Max Floor/Ceil HasPrefix/HasSuffix ToUpper/ToLower TrimLeft/TrimRight',
  rust: `min/max floor/ceil any/all starts_with/ends_with to_uppercase/to_lowercase trim_start/trim_end
    is_some/is_none is_ok/is_err`,
  java: 'min/max floor/ceil anyMatch/allMatch startsWith/endsWith toUpperCase/toLowerCase',
};

const OPPOSITE = new Map<string, string | undefined>(
  Object.entries(PAIRS).flatMap(([language, pairs]) =>
    pairs.split(/\s+/).flatMap((pair) => {
      const [one, other] = pair.split('/');
      return [[`${language} ${one}`, other] as const, [`${language} ${other}`, one] as const];
    }),
  ),
);

/** Calls the opposite of a well-known function. */
export const method: Operator = {
  name: 'method',
  mutate(node) {
    const callee = node.kind === 'call' ? (node.field('function') ?? node.field('name')) : undefined;
    const name = callee?.kind === 'member' ? callee.parts.at(-1) : callee;
    const opposite = name?.kind === 'name' && OPPOSITE.get(`${node.file.language.name} ${name.text}`);
    return name && opposite ? [withPart(node, name, opposite)] : [];
  },
};
