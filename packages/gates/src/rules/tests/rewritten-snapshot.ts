import { defineRule } from '../../integrity/rule.ts';

const SNAPSHOT =
  /\.(snap|snapshot|golden|ambr|stdout|stderr)$|(^|\/)(__snapshots__|snapshots|tap-snapshots|golden)\/|[./_-](expected|approved|want)[\w.-]*$/;

export const rewrittenSnapshot = defineRule({
  id: 'rewritten-snapshot',
  summary: 'A snapshot or a golden file says something else than it did.',
  level: 'review',
  fix: 'Check that the new output is what was wanted, and not just what the code now gives.',
  check: ({ files }) =>
    files.flatMap(({ before, after }) => {
      if (!before || !after || after.role !== 'test-support' || !SNAPSHOT.test(after.path)) return [];
      const [old, now] = [before.text.split('\n'), after.text.split('\n')];
      // In a file of named entries, further lines are new snapshots. In a golden file they are new output.
      const hasEntries = /^(exports\[|# name: )/m.test(before.text);
      const kept = new Set(now);
      const index = hasEntries
        ? old.findIndex((line) => !kept.has(line))
        : old.findIndex((line, at) => line !== now[at]);
      if (index < 0) return [];
      const at = (file: typeof before): { file: typeof before; line: number; endLine: number } => ({
        file,
        line: index + 1,
        endLine: index + 1,
      });
      return [{ message: 'The recorded output was rewritten.', before: at(before), after: at(after) }];
    }),
});
