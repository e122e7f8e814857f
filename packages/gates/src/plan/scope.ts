import { count } from '@pan/page/words';
import { defineGate, type Gate, type GateContext } from '../gate.ts';
import { notApplicable, type Outcome } from '../report.ts';
import { ignoredSource } from './ignored-source.ts';

/** Refuses code that is hidden from git. Files that no plan lists only warn, since plans cannot foresee them all. */
export function scope(): Gate {
  return defineGate({ name: 'scope', run: judgeScope });
}

async function judgeScope(context: GateContext): Promise<Outcome> {
  const { change, intent, permits } = context;
  const hidden = await ignoredSource(context);
  const accepted = hidden.filter(({ file = '' }) => permits.accepts(file));
  const reasons = hidden.filter((reason) => !accepted.includes(reason));
  if (reasons.length > 0)
    return { fact: { status: 'failed', evidence: 'The change uses code that git ignores.' }, reasons, accepted };
  if (!intent) return { ...notApplicable('There is no plan.'), accepted };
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
  return { fact: { status: 'passed', evidence }, accepted, warnings: unlisted.length > 0 ? [warning] : [] };
}
