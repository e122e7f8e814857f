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
  const patched = { ...tree };
  for (const hunk of hunks) {
    const [path = '', ...lines] = hunk.replace(/\n$/, '').split('\n');
    const stray = lines.find((line) => /^[^-+ ]/.test(line));
    if (stray) throw new Error(`A line for ${path} begins with none of -, + and a space: ${stray}`);
    patched[path] = applyHunk(path, patched[path] ?? '', lines);
  }
  return patched;
}

function applyHunk(path: string, text: string, lines: string[]): string {
  const [before, after] = ['+', '-'].map((sign) => lines.filter((line) => !line.startsWith(sign))) as [
    string[],
    string[],
  ];
  const added = after.map((line) => `${line.slice(1)}\n`).join('');
  if (before.length === 0) return text + added;
  const pattern = before.map((line) => (line === ANY_LINES ? '(?:.*\n)*?' : `${literally(line.slice(1))}\n`));
  const place = new RegExp(`^${pattern.join('')}`, 'gm');
  const { length } = text.match(place) ?? [];
  if (length === 1) return text.replace(place, () => added);
  throw new Error(`A hunk fits ${length === 0 ? 'nowhere' : `in ${length} places`} in ${path}: ${before[0]?.slice(1)}`);
}

function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The files of `to` that `from` lacks, or has otherwise. */
export function changedFiles(from: Tree, to: Tree): Tree {
  return Object.fromEntries(Object.entries(to).filter(([path, text]) => from[path] !== text));
}
