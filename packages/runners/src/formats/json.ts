import { objectIn } from '@pan/store';

/** The objects of a file that has one on each line, and whether every line was whole. */
export function parseLines<Shape>(text: string): { objects: Shape[]; isIntact: boolean } {
  const lines = text.split('\n');
  const unfinished = lines.pop();
  const objects = lines.flatMap((line) => objectIn<Shape>(line) ?? []);
  return { objects, isIntact: unfinished === '' && objects.length === lines.length };
}
