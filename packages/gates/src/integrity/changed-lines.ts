const CONTEXT_LINES = 6;
const STRIDE = 512;

/** The stretches of `text` that differ from `other`, each with a few lines around it. */
export function changedStretches(text: string, other: string): string {
  const [lines = [], others = []] = withoutSharedEnds(text, other).map((middle) => middle.split('\n'));
  let first = 0;
  while (first < lines.length && lines[first] === others[first]) first++;
  let tail = 0;
  while (tail < Math.min(lines.length, others.length) - first && lines.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const positions = new Map<string | undefined, number>();
  for (let index = others.length - tail - 1; index >= first; index--) positions.set(others[index], index);

  const kept: string[] = [];
  let keptUntil = 0;
  // Follows the other text line by line. Each jump in it, and each line that it lacks, is a change.
  for (let index = first, expected = first; index <= lines.length - tail; index++, expected++) {
    if (lines[index] === others[expected] && index > first) continue;
    expected = positions.get(lines[index]) ?? expected - 1;
    kept.push(...lines.slice(Math.max(keptUntil, index - CONTEXT_LINES), index + CONTEXT_LINES));
    keptUntil = index + CONTEXT_LINES;
  }
  return kept.join('\n');
}

/** Drops most of the lines that two texts begin and end with, which is far quicker than splitting them. */
function withoutSharedEnds(text: string, other: string): [string, string] {
  const limit = Math.min(text.length, other.length) - STRIDE;
  let [head, tail] = [0, 0];
  while (head < limit && text.slice(head, head + STRIDE) === other.slice(head, head + STRIDE)) head += STRIDE;
  const strideBefore = (whole: string): string => whole.slice(whole.length - tail - STRIDE, whole.length - tail);
  while (head + tail < limit && strideBefore(text) === strideBefore(other)) tail += STRIDE;
  for (let lines = 0; lines <= CONTEXT_LINES + 1; lines++) {
    head = head < 2 ? 0 : text.lastIndexOf('\n', head - 2) + 1;
    tail = text.length - (text.indexOf('\n', text.length - tail) + 1 || text.length);
  }
  return [text.slice(head, text.length - tail), other.slice(head, other.length - tail)];
}
