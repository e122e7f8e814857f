import { roleOf, type TestRef } from '@pan/runners';
import type { Change } from '../change.ts';
import { runBaseline } from '../lab/baseline.ts';
import type { Lab } from '../lab/lab.ts';
import { testsIn } from '../lab/outlines.ts';
import type { Sides } from '../lab/test-side.ts';
import type { Loss } from './losses.ts';
import { unheardTests } from './unheard.ts';

/** Files whose old tests the change did not edit, so that its own run should report on them. */
export interface StandingTests {
  files: string[];
  /** Whether the change could have taken a whole file out of the run. */
  mayHideFiles: boolean;
}

const MODULE_DECLARATION = /(?:#\[.*\]\s*)*(?:pub\S* )?\bmod \w+;|#!\[cfg.*/g;

export async function readStandingTests(change: Change, sides: Sides, isReconfigured: boolean): Promise<StandingTests> {
  const mayHideFiles = isReconfigured || (await rewiresCrate(change));
  const edited = new Set(sides.tests.map(({ oldPath }) => oldPath));
  const touched = new Set(change.files.map(({ oldPath }) => oldPath));
  const mayHoldTests = (path: string): boolean =>
    roleOf(path) === 'test' || (path.endsWith('.rs') && (mayHideFiles || touched.has(path)));
  const files = change.base.paths.filter((path) => change.head.has(path) && !edited.has(path) && mayHoldTests(path));
  const written = await Promise.all(files.map((file) => testsIn(change.base, file)));
  return { files: files.filter((file, index) => roleOf(file) === 'test' || written[index]?.length), mayHideFiles };
}

/** Losses among old tests that have gone quiet in the change's own run, though it did not edit them. */
export async function quietLosses(lab: Lab, standing: StandingTests, appendedTo: readonly string[]): Promise<Loss[]> {
  const { results: head } = await lab.head();
  if (head.broken.length > 0) return [];
  const files = [...standing.files, ...appendedTo].filter((file) => !head.loadFailureIn(file));
  const quietIn = async (file: string): Promise<(TestRef | string)[]> => {
    if (head.isSilentOn(file)) return standing.mayHideFiles ? [file] : [];
    return unheardTests(lab.change.base, file, head);
  };
  const perFile = await Promise.all(files.map(quietIn));
  const quiet = new Set(files.filter((_, index) => perFile[index]?.length));
  if (quiet.size === 0) return [];
  return (await runBaseline(lab, perFile.flat())).results
    .with('passed')
    .filter((test) => quiet.has(test.file) && !head.passed(test) && head.find(test)?.status !== 'failed')
    .map((test) => ({ test, how: 'does not run' }));
}

/** A Rust file is compiled only if a `mod` line names it, under whatever conditions stand there. */
async function rewiresCrate({ base, head, files }: Change): Promise<boolean> {
  const rewired = files.map(async ({ path, oldPath }) => {
    if (oldPath.endsWith('Cargo.toml')) return true;
    if (!oldPath.endsWith('.rs')) return false;
    const [before, after] = await Promise.all([base.read(oldPath), head.read(path)]);
    const kept = new Set(after?.replace(/\/\/.*/g, '').match(MODULE_DECLARATION));
    return before
      ?.replace(/\/\/.*/g, '')
      .match(MODULE_DECLARATION)
      ?.some((line) => !kept.has(line));
  });
  return (await Promise.all(rewired)).includes(true);
}
