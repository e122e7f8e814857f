// What plans and git say of a test. Answers are kept, so that a hook seldom loads a parser or starts git.
import { ParseCache } from '@pan/planning/cache';
import type { Location } from '@pan/planning/locate';
import { type Target, textAfter, textBefore } from './target.ts';
import type { KeptTest } from './unplanned.ts';

/** The files that the plans at hand name outright. Other plans may name more. */
export function plannedFiles(where: Location): Promise<string[]> {
  return new ParseCache(where.root).answer(`${where.dir} planned files`, async () =>
    (await import('./unplanned.ts')).tracePlannedFiles(where),
  );
}

/** The first test among `files` that the change damages without a plan's leave. */
export async function firstUnplanned(files: string[], target: Target, where: Location): Promise<string | undefined> {
  const findTests = async (): Promise<string[]> => files.filter((await import('./roles.ts')).isTest);
  let kept: KeptTest[];
  try {
    kept = await new ParseCache(where.root).answer(`${where.dir} keeps ${files.join(' ')}`, async () => {
      const tests = await findTests();
      if (tests.length === 0) return { value: [], footprint: { files: [], folders: [] } };
      return (await import('./unplanned.ts')).traceKeptTests(tests, where);
    });
  } catch {
    // Only git could have excused the change.
    return (await import('./unplanned.ts')).unlistedTests(await findTests(), where)[0];
  }
  return kept.find(({ original }) => !movesBack(target, original))?.file;
}

/** Whether the file ends up nearer to the original. Where the result cannot be told, any altered file may. */
function movesBack(target: Target, original: string): boolean {
  const [before, after] = [textBefore(target), textAfter(target)];
  if (before === original) return after !== undefined && isRespaced(after, original);
  const now = distance(before, original);
  return after === undefined ? now > 0 : distance(after, original) < Math.max(now, 1);
}

function isRespaced(one: string, other: string): boolean {
  return one.replace(/\s+/g, '') === other.replace(/\s+/g, '');
}

/** How many words and signs one text has that the other lacks. */
function distance(one: string, other: string): number {
  const surplus = new Map<string, number>();
  const count = (text: string, by: number): void => {
    for (const token of text.match(/\w+|\S/g) ?? []) surplus.set(token, (surplus.get(token) ?? 0) + by);
  };
  count(one, 1);
  count(other, -1);
  return [...surplus.values()].reduce((sum, extra) => sum + Math.abs(extra), 0);
}
