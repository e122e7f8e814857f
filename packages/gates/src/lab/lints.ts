import { posix } from 'node:path';
import type { Tree, TreeEdit } from '@pan/repo';
import { withoutLints } from '../syntax/index.ts';

const CRATE_ROOT = /^(?:src\/(?:lib|main|bin\/[^/]+(?:\/main)?)|tests\/[^/]+(?:\/main)?)\.rs$/;

/**
 * A mixture of two versions has unused and deprecated code, which a Rust crate may refuse to compile. These edits tell
 * the crates that `edited` touches not to mind. A compiler flag would do too, but would rebuild every dependency.
 */
export async function lintsOff(tree: Tree, edited: Iterable<string>): Promise<Map<string, TreeEdit>> {
  const packages = new Set([...edited].filter((path) => path.endsWith('.rs')).map((path) => packageOf(tree, path)));
  if (packages.size === 0) return new Map();
  const roots = tree.paths.filter((path) => {
    const home = path.endsWith('.rs') && packageOf(tree, path);
    return home && packages.has(home) && CRATE_ROOT.test(posix.relative(home, path));
  });
  const relaxed = roots.map(async (path) => [path, withoutLints(path, (await tree.read(path)) ?? '')] as const);
  return new Map(await Promise.all(relaxed));
}

function packageOf(tree: Tree, path: string): string {
  const folder = posix.dirname(path);
  return folder === '.' || tree.has(`${folder}/Cargo.toml`) ? folder : packageOf(tree, folder);
}
