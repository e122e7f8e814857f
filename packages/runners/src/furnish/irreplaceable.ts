import { posix } from 'node:path';
import { joinPath } from '../paths.ts';
import { type Found, isNeverCarried, type Limit, listFiles } from './carry.ts';
import { isOutputName } from './outputs.ts';

const MADE_AGAIN = /^(?:target|vendor|\.?venv|logs?|.*\.(?:log|pid|egg-info))$/;

/** The files among git's ignored paths that no build or install makes again. A path that is over the limit is left out. */
export function listIrreplaceable(root: string, ignored: readonly string[], limit: Limit): Found[] {
  const isMadeAgain = (path: string): boolean => isNeverCarried(path) || MADE_AGAIN.test(posix.basename(path));
  return ignored
    .filter((path) => !(path.endsWith('/') && isOutputName(posix.basename(path))))
    .flatMap((path) => listFiles(root, joinPath(path), limit, isMadeAgain) ?? [])
    .filter(({ stats }) => stats.isFile());
}
