/** Paths and their text. */
export type Tree = Readonly<Record<string, string>>;

const ANY_LINES = '-...';

/**
 * A diff with no line numbers. `@ path` opens a hunk, whose lines begin with `-`, `+` or a space, and `-...` removes all
 * up to the next line. A hunk has to fit in exactly one place. One that only adds goes at the end, or makes the file.
 */
export function applyPatch(tree: Tree, patch: string): Tree {
  const [preamble, ...hunks] = patch.trimEnd().split(/^@ /m);
  if (preamble) throw new Error('A patch begins with `@ path`.');
  const patched = new Map(Object.entries(tree));
  for (const hunk of hunks) {
    const [head = '', ...lines] = hunk.replace(/\n$/, '').split('\n');
    const path = head.trim();
    const stray = lines.find((line) => /^[^-+ ]/.test(line));
    if (stray) throw new Error(`A line for ${path} begins with none of -, + and a space: ${stray}`);
    patched.set(path, applyHunk(path, patched.get(path) ?? '', lines));
  }
  return Object.fromEntries(patched);
}

function applyHunk(path: string, text: string, lines: string[]): string {
  const [before, after] = ['+', '-'].map((sign) => lines.filter((line) => !line.startsWith(sign))) as [
    string[],
    string[],
  ];
  const added = after.map((line) => `${line.slice(1)}\n`).join('');
  if (before.length === 0) return text + added;
  const places = placesOf(before, text);
  const [place] = places;
  if (place && places.length === 1) return text.slice(0, place.start) + added + text.slice(place.end);
  const where = place ? `in ${places.length} places` : 'nowhere';
  throw new Error(`A hunk fits ${where} in ${path}: ${before[0]?.slice(1)}`);
}

/** Where the text has the hunk's old lines. Each `-...` stands for as few lines as it can. */
function placesOf(before: string[], text: string): { start: number; end: number }[] {
  // Each run of lines begins with the line end before it, so that it cannot begin in the middle of a line.
  const runs = before.map((line) => (line === ANY_LINES ? '\0\n' : `${line.slice(1)}\n`)).join('');
  const [first = '', ...later] = `\n${runs}`.split('\0');
  const lines = `\n${text}`;
  const places = [];
  for (let start = lines.indexOf(first); start !== -1; ) {
    let end = start + first.length - 1;
    for (const run of later) {
      const found = lines.indexOf(run, end);
      if (found === -1) return places;
      end = found + run.length - 1;
    }
    places.push({ start, end });
    start = lines.indexOf(first, Math.max(end, start + 1));
  }
  return places;
}

/** The files of `to` that `from` lacks, or has otherwise. */
export function changedFiles(from: Tree, to: Tree): Tree {
  return Object.fromEntries(Object.entries(to).filter(([path, text]) => from[path] !== text));
}
