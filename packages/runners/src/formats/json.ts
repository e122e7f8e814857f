/** The JSON object in `text`, or undefined if it holds none. */
export function parseObject<Shape = Record<string, unknown>>(text: string | undefined): Shape | undefined {
  try {
    const value = JSON.parse(text?.replace(/^\uFEFF/, '') ?? '');
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The objects of a file that has one on each line, and whether every line was whole. */
export function parseLines<Shape>(text: string): { objects: Shape[]; isIntact: boolean } {
  const lines = text.split('\n');
  const unfinished = lines.pop();
  const objects = lines.flatMap((line) => parseObject<Shape>(line) ?? []);
  return { objects, isIntact: unfinished === '' && objects.length === lines.length };
}
