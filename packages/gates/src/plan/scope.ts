import { defineGate, type Gate, type GateContext } from '../gate.ts';
import { notApplicable, type Outcome } from '../report.ts';
import { count } from '../wording.ts';

/** Points a reviewer at changed files that no plan lists. It never refuses: plans cannot foresee every file. */
export function scope(): Gate {
  return defineGate({ name: 'scope', run: judgeScope });
}

function judgeScope({ change, intent, permits }: GateContext): Outcome {
  if (!intent) return notApplicable('There is no plan.');
  const unlisted = change.files.filter(
    ({ path, oldPath, role }) => role !== 'lockfile' && !permits.lists(path) && !permits.lists(oldPath),
  );
  const warning = {
    code: 'scope_exceeded',
    message: `The change touches ${count(unlisted.length, 'file')} that no plan lists.`,
    detail: unlisted.map(({ path }) => path).join('\n'),
    fix: 'Check that the work needed them.',
    file: unlisted[0]?.path,
  };
  const evidence = `${change.files.length - unlisted.length} of ${count(change.files.length, 'changed file')} planned.`;
  return { fact: { status: 'passed', evidence }, warnings: unlisted.length > 0 ? [warning] : [] };
}
