import type { Diff, Sighting } from '../../integrity/diff.ts';
import type { Finding } from '../../integrity/rule.ts';
import type { Version } from '../../integrity/version.ts';
import { isSetUp } from '../files.ts';
import { quote } from '../wording.ts';
import { type TestRun, testRunsOf } from './test-runs.ts';

/** A spelling in configuration, and the files in which it has that meaning. */
export interface Setting {
  pattern: RegExp;
  in?: RegExp;
  does: string;
}

const COMMENT = /^[ \t]*(#(?!!)|\/\/|;).*|<!--.*?-->/gm;
/** Scripts that people run by hand, for the very purpose. */
const ON_REQUEST =
  /update|snap|watch|regen|bless|golden|fix|debug|dev\b|record|accept|bench|release|publish|deploy|doc/i;

export function isConfig(file: Version): boolean {
  return (
    /^(test-config|manifest|ci)$/.test(file.role) ||
    isSetUp(file) ||
    (/(^|\/)(tsconfig[\w.-]*\.json|\.?mypy\.ini)$/.test(file.path) && file.role === 'source')
  );
}

/** The text with its comments blanked out. Offsets stay as they are. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT, (comment) => ' '.repeat(comment.length));
}

/** The settings that the change adds to configuration files. */
export function newSettings(diff: Diff, settings: readonly Setting[]): Promise<Sighting[]> {
  return diff.introducedInText({
    in: isConfig,
    find: (text, file) =>
      settings
        .filter((setting) => setting.in?.test(file.path) !== false)
        .flatMap(({ pattern, does }) =>
          [...withoutComments(text).matchAll(new RegExp(pattern, 'gm'))].map(({ 0: match, index }) => ({
            key: does,
            message: `${quote(match)} ${does}.`,
            after: file.place(index, match.length),
          })),
        ),
  });
}

/**
 * The flags that the change adds to commands that ran tests without them. Here `in` is matched against the command.
 * A further command beside the old ones loosens nothing, and nor does a project's first.
 */
export async function newFlags({ files }: Diff, flags: readonly Setting[]): Promise<Finding[]> {
  const findings = files.map(async ({ before, after }) => {
    if (!before || !after) return [];
    const [old, now] = await Promise.all([testRunsOf(before), testRunsOf(after)]);
    return flags.flatMap(({ pattern, in: commands, does }) => {
      const flagOf = ({ command }: TestRun): string | undefined =>
        commands?.test(command) === false ? undefined : pattern.exec(command)?.[0].trim();
      return now.flatMap((run) => {
        const { name } = run.script;
        const flag = flagOf(run);
        const plain = (runs: TestRun[]): TestRun[] =>
          runs.filter((other) => other.script.name === name && !flagOf(other));
        if (!flag || ON_REQUEST.test(name) || plain(now).length >= plain(old).length) return [];
        if (old.some(({ command }) => command === run.command)) return [];
        return [
          { message: `${quote(flag)} in ${quote(name)} ${does}.`, before: plain(old)[0]?.place, after: run.place },
        ];
      });
    });
  });
  return (await Promise.all(findings)).flat();
}

/** Leaves out what stands in a file that is new: adding policy is not loosening it. */
export function inOldProjects(diff: Diff, sightings: readonly Sighting[]): Sighting[] {
  return sightings.filter(({ after }) => {
    const folder = after?.file.path.replace(/[^/]*$/, '') ?? '';
    return (
      diff.base.paths.some((path) => path.startsWith(folder) && /test|spec/i.test(path.slice(folder.length))) ||
      diff.base.has(after?.file.path ?? '')
    );
  });
}
