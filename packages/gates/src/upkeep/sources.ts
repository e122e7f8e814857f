import type { Tree } from '@pan/repo';
import { roleOf } from '@pan/runners';
import { Version } from '../integrity/version.ts';
import { isProduct } from '../rules/files.ts';
import { languageOf } from '../syntax/languages/index.ts';
import { SIZE_LIMIT } from '../syntax/parse.ts';

/** A place in the code that wants work. */
export interface Spot {
  file: string;
  line: number;
  endLine: number;
  /** Tells it from the others of its kind in the file, wherever its lines move. */
  key: string;
  title: string;
  /** Other places that belong to it. */
  also?: Pick<Spot, 'file' | 'line' | 'endLine'>[];
}

export type Include = (path: string) => boolean;

export function readable(tree: Tree, include: Include): string[] {
  return tree.paths.filter((path) => include(path) && (tree.entries.get(path)?.size ?? 0) <= SIZE_LIMIT.bytes);
}

/** The project's own code, in the languages that we read: no tests, samples, hidden folders or generated files. */
export async function productOf(tree: Tree, include: Include): Promise<Version[]> {
  const paths = readable(tree, include).filter((path) => languageOf(path) && !/(^|\/)\./.test(path));
  const files = await Promise.all(
    paths.map(async (path) => new Version(path, roleOf(path), (await tree.read(path)) ?? '')),
  );
  return files.filter(isProduct);
}
