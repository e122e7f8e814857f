import type { Tree } from '@pan/repo';
import { stubs } from '../integrity/index.ts';
import { type Include, productOf, type Spot } from './sources.ts';

const HINT = /\b(?:TODO|FIXME|HACK|XXX)\b/;
// At the start of a comment's line, so that prose about such marks is none.
const MARK = /^\W*((?:TODO|FIXME|HACK|XXX)\b.*?)\s*(?:\*\/)?$/;

/** Comments that say that something is left to do. */
export async function findMarks(tree: Tree, include: Include): Promise<Spot[]> {
  const spots: Spot[] = [];
  for (const file of await productOf(tree, include)) {
    const root = HINT.test(file.text) ? (await file.syntax())?.root : undefined;
    const comments = root
      ?.search(HINT)
      .flatMap((node) => (node.kind === 'comment' ? node : (node.closest('comment') ?? [])));
    for (const comment of new Set(comments)) {
      for (const [offset, text] of comment.text.split('\n').entries()) {
        const title = MARK.exec(text.slice(0, 500))?.[1];
        const line = comment.line + offset;
        if (title) spots.push({ file: file.path, line, endLine: line, key: title, title });
      }
    }
  }
  return spots;
}

/** The functions that the gate would refuse as placeholders, were they new. */
export async function findStubs(tree: Tree, include: Include): Promise<Spot[]> {
  const suspects = (await productOf(tree, include)).filter(({ text }) =>
    /todo|fixme|tbd|stub|placeholder|implement/i.test(text),
  );
  const files = suspects.map(({ path, role }) => ({
    status: 'added' as const,
    path,
    oldPath: path,
    role,
    oldRole: role,
  }));
  const base = { paths: [], has: (): boolean => false, read: async (): Promise<undefined> => undefined };
  const { reasons = [] } = await stubs().run({ change: { base, head: tree, files } });
  // A function that has long been empty is most likely meant to be.
  return reasons
    .filter(({ message }) => message.includes('is a placeholder'))
    .map(({ file = '', line = 1, message, excerpt }) => ({
      file,
      line,
      endLine: excerpt?.at(-1)?.line ?? line,
      key: message,
      title: message,
    }));
}
