import { covers } from './covers.ts';
import { isAside, isWithin, joinPath } from './paths.ts';
import { runners } from './runners/index.ts';
import { JAVASCRIPT } from './runners/javascript.ts';
import type { Candidate } from './runners/runner.ts';
import { findMakeTargets } from './scripts/make.ts';
import { readPackages } from './scripts/packages.ts';
import { stepsOf } from './scripts/steps.ts';
import type { ProjectFiles, Suite } from './types.ts';

const PLACEHOLDER = /no test specified/;

/**
 * The project's suites: those that its scripts define, then those that a runner's conventions imply for whatever the
 * scripts leave out. `command`, run in `dir`, replaces both.
 */
export async function detectSuites(
  files: ProjectFiles,
  options: { command?: string | undefined; dir?: string | undefined } = {},
): Promise<Suite[]> {
  const { command, dir = '' } = options;
  if (command) return [await toSuite({ dir: joinPath(dir), command }, files)].filter(startsSomething);

  const packages = (await readPackages(files)).filter(({ dir }) => !isAside(dir));
  const scripted = packages.filter(({ scripts }) => 'test' in scripts);
  const suites: Suite[] = [];
  const consider = async (candidates: Candidate[]): Promise<void> => {
    for (const candidate of candidates.toSorted((a, b) => a.dir.length - b.dir.length)) {
      const suite = await toSuite(candidate, files);
      if (startsSomething(suite) && !suites.some((earlier) => covers(earlier, suite, files))) suites.push(suite);
    }
  };

  await consider(scripted.map(({ dir }) => ({ dir, command: 'npm test', definedIn: joinPath(dir, 'package.json') })));
  // A make target that plainly starts a runner knows the flags it needs. Any other is the last resort.
  const targets = await findMakeTargets(files);
  for (const target of targets) if ((await toSuite(target, files)).runners.length > 0) await consider([target]);
  // A test script is the package's own word on how its JavaScript is tested, even if the word is "not at all".
  const spokenFor = new Set(
    scripted.filter(({ scripts }) => !PLACEHOLDER.test(scripts.test ?? '')).map(({ dir }) => dir),
  );
  for (const runner of runners) {
    const isSpokenFor = (dir: string): boolean =>
      runner.files === JAVASCRIPT && [...spokenFor].some((above) => isWithin(above, dir));
    if (isSpokenFor('')) continue;
    await consider((await runner.discover?.(files))?.filter(({ dir }) => !isSpokenFor(dir)) ?? []);
  }
  const madeElsewhere = ({ dir }: Candidate): boolean =>
    suites.some((suite) => isWithin(dir, suite.dir) || isWithin(suite.dir, dir));
  await consider(targets.filter((target) => !madeElsewhere(target)));
  return suites;
}

async function toSuite(candidate: Candidate, files: ProjectFiles): Promise<Suite> {
  const steps = await stepsOf(candidate.command, candidate.dir, files);
  return { ...candidate, runners: [...new Set(steps.flatMap((step) => step.runners))], steps };
}

function startsSomething({ steps }: Suite): boolean {
  return steps.some(({ kind }) => kind === 'test' || kind === 'other');
}
