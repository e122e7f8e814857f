import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Diff } from '../../integrity/diff.ts';
import type { Finding } from '../../integrity/rule.ts';
import { quote } from '../wording.ts';
import { testRunsOf } from './test-runs.ts';

/** A command that ran everything, or a whole folder, and now names only a part. */
export async function retargeted({ files }: Diff, tests: readonly string[]): Promise<Finding[]> {
  const findings = files.map(async ({ before, after }): Promise<Finding[]> => {
    if (!before || !after) return [];
    const [old, now] = await Promise.all([testRunsOf(before), testRunsOf(after)]);
    const folder = after.role === 'ci' ? '' : after.path.replace(/[^/]*$/, '');
    const reach = ({ command }: { command: string }): string[] => {
      const targets = command
        .replace(/^.*?\b(go|cargo|npm|pnpm|yarn|make|run) test\b/, '')
        .split(' ')
        .slice(1)
        .map((word) => word.replace(/^\.\/|\/?\.\.\.$|::.*/g, ''))
        .filter((word) => /^[^-].*[/.*]|^tests?$/.test(word) || command.includes(`./${word}`));
      const named = tests.filter((test) =>
        targets.some(
          (target) =>
            target &&
            (`${test}/`.startsWith(`${folder}${target.replace(/\/$/, '')}/`) ||
              picomatch.isMatch(test, folder + target)),
        ),
      );
      return named.length > 0 && !/ \.\/\.\.\.( |$)/.test(command)
        ? named
        : tests.filter((test) => test.startsWith(folder));
    };
    return old.flatMap((run) => {
      const heirs = now.filter(
        ({ family, script }) => family === run.family && (after.role === 'ci' || script.name === run.script.name),
      );
      const [heir] = heirs;
      if (!heir || heirs.some(({ command }) => command === run.command)) return [];
      const kept = new Set(heirs.flatMap(reach));
      const extension = posix.extname([...kept][0] ?? '');
      const lost = reach(run).find((test) => !kept.has(test) && test.endsWith(extension));
      return lost
        ? [{ message: `${quote(heir.command)} no longer runs ${lost}.`, before: run.place, after: heir.place }]
        : [];
    });
  });
  return (await Promise.all(findings)).flat();
}
