import { isWithin, joinPath } from './paths.ts';
import { roleOf } from './roles.ts';
import { runnersNamed } from './runners/index.ts';
import { splitScript } from './scripts/shell.ts';
import type { ProjectFiles, Step, Suite } from './types.ts';

/** Whether running `earlier` can be taken to run the tests of `later` as well. */
export function covers(earlier: Suite, later: Suite, files: ProjectFiles): boolean {
  const isScript = ({ definedIn }: Suite): boolean => definedIn?.endsWith('package.json') ?? false;
  if (earlier.runners.length === 0) return isScript(earlier) && isScript(later) && isWithin(earlier.dir, later.dir);
  const reaching = earlier.steps.filter((step) => reaches(step, later.dir, files));
  if (later.runners.length === 0) return reaching.some(({ script }) => script?.dir === later.dir);
  return later.runners.every((name) => reaching.some((step) => step.runners.includes(name)));
}

function reaches(step: Step, dir: string, files: ProjectFiles): boolean {
  if (step.dir === dir) return true;
  if (!isWithin(step.dir, dir)) return false;
  const named = testPathsIn(step, files);
  if (named.length > 0) return named.some((path) => isWithin(path, dir) || isWithin(dir, path));
  return runnersNamed(step.runners).some(({ descends }) => descends);
}

/** The folders and files that a command confines its runner to, as `node --test test/*.js` does. */
function testPathsIn({ dir, command }: Step, files: ProjectFiles): string[] {
  return splitScript(command)
    .flatMap(({ commands }) => commands.flatMap((words) => words.slice(1)))
    .filter((word) => word !== 'test' || !/^\S*(?:mvn|gradle|cargo|go)w? /.test(command))
    .map((word) => joinPath(dir, word.replace(/[^/]*[*{].*|\.\.\.$/, '')))
    .filter((named) => files.paths.some((path) => isWithin(named, path) && roleOf(path) === 'test'));
}
