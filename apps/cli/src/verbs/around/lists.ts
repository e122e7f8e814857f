const MOST_SHOWN = 25;

/** A title over its items, or nothing if there are none. The JSON has those that do not fit. */
export function listed(title: string, items: readonly string[], most: number = MOST_SHOWN): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return items.length > 0 ? [`${title}:`, ...items.slice(0, most), ...rest].join('\n  ') : '';
}

export function counted(title: string, counts: Record<string, number>): string {
  return listed(
    title,
    Object.entries(counts).map(([name, count]) => `${String(count).padStart(4)}  ${name}`),
  );
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
