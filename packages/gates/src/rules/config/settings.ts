import type { Diff, Sighting } from '../../integrity/diff.ts';
import type { Version } from '../../integrity/version.ts';
import { isSetUp } from '../files.ts';
import { quote } from '../wording.ts';
import { holdsScripts } from './scripts.ts';
import { testRunsOf } from './test-runs.ts';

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

/** The flags that the change adds to the commands that run tests. Here `in` is matched against the command. */
export async function newFlags(diff: Diff, flags: readonly Setting[]): Promise<Sighting[]> {
  const added = await diff.introducedInText({
    in: holdsScripts,
    find: async (_, file) =>
      (await testRunsOf(file))
        .filter(({ script }) => !ON_REQUEST.test(script.name))
        .flatMap(({ command, place, script }) =>
          flags.flatMap((flag) => {
            const match = flag.in?.test(command) === false ? undefined : flag.pattern.exec(command)?.[0].trim();
            return match
              ? [
                  {
                    key: match,
                    message: `${quote(match)} in ${quote(script.name)} ${flag.does}.`,
                    after: place,
                    script,
                  },
                ]
              : [];
          }),
        ),
  });
  const isKept = await Promise.all(
    added.map(({ after, key }) => weakensOldRun(diff, after?.file.path, after?.line, key)),
  );
  return added.filter((_, index) => isKept[index]);
}

/** A further script beside the old ones loosens nothing, and nor does a project's first. */
async function weakensOldRun(
  diff: Diff,
  path: string | undefined,
  line: number | undefined,
  flag: string,
): Promise<boolean> {
  const { before, after } = diff.files.find((file) => file.after?.path === path) ?? {};
  if (!before || !after) return false;
  const [old, now] = await Promise.all([testRunsOf(before), testRunsOf(after)]);
  const name = now.find(({ place, command }) => place.line === line && command.includes(flag))?.script.name;
  const plain = (runs: typeof old): number =>
    runs.filter(({ script, command }) => script.name === name && !command.includes(flag)).length;
  return plain(now) < plain(old);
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
