import { resolve } from 'node:path';
import { unescape as decode } from 'node:querystring';
import { pathWithin } from '@pan/store';
import { isFile } from '../disk.ts';
import type { LoadFailure } from '../types.ts';

// `a.go:3`, `a.ts(3,5)`, `A.java:[3,5]`, `"a.py", line 3` and Babel's `a.js: Unexpected token (3:5)`.
const POSITION = /^(.*?\.\w+)(?:\?[^:]*)?(?::\[?|\(|", line |: [^/]{1,200} \((?=\d+:))(\d+)/;
const MAX_LINE = 2000;

/** The places in the project's own files that a compiler's message or a stack trace points to. */
export function positionsIn(text: string, root: string, cwd: string): LoadFailure['at'] {
  const found = new Map<string, LoadFailure['at'][number]>();
  for (const printed of text.split('\n')) {
    const [, before = '', line] = POSITION.exec(printed.slice(0, MAX_LINE)) ?? [];
    const lead = before.includes('file://') ? decode(before) : before;
    // A path may hold spaces, so the longest ending that names a file is taken.
    const starts = [...lead.matchAll(/^|(?<=[\s("']|file:\/\/)/g)].map(({ index }) => resolve(cwd, lead.slice(index)));
    const file = starts.map((path) => pathWithin(root, path)).find((path) => path && isFile(resolve(root, path)));
    if (file && !/(?:^|\/)(?:node_modules|site-packages)\//.test(file))
      found.set(`${file}:${line}`, { file, line: Number(line) });
  }
  return [...found.values()];
}
