import { outline } from '@pan/planning';

// Nobody links to a longer one, and telling emphasis from underscores looks back over the whole title.
const LONGEST_TITLE = 500;
const EXPLICIT = /(?:\b(?:id|name)=["']|\{#)([^"'}\s]+)/g;

/** The anchors that GitHub gives a page, in lower case. */
export function anchorsIn(text: string, file: string): Set<string> {
  const anchors = new Set(['top', ...[...text.matchAll(EXPLICIT)].map(([, id = '']) => id.toLowerCase())]);
  const lines = outline(text, file);
  const seen = new Map<string, number>();
  for (const { heading, text: prose, number } of lines) {
    const isUnderlined = /^(?:=+|-+)$/.test(lines[number]?.text ?? '');
    const slug = slugOf(heading?.title ?? (isUnderlined ? prose.trim() : ''));
    const earlier = seen.get(slug) ?? 0;
    if (slug) anchors.add(earlier > 0 ? `${slug}-${earlier}` : slug);
    seen.set(slug, earlier + 1);
  }
  return anchors;
}

function slugOf(title: string): string {
  return title
    .slice(0, LONGEST_TITLE)
    .replace(/(`[^`]*`)|\]\([^)]*\)|\]\[[^\]]*\]|<\/?\w[^>]*>|\b_+(?=\w.*_\b)|(?<=\b_\w.*)_+\b/g, '$1')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}_ -]/gu, '')
    .replaceAll(' ', '-');
}
