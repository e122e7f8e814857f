import { type Change, integrity, type Reason, stubs } from '@pan/gates';
import type { Tree, Workbench } from '@pan/repo';
import { roleOf } from '@pan/runners';

export async function changeBetween(bench: Workbench, base: Tree, head: Tree): Promise<Change> {
  const files = await bench.diff(base, head);
  return {
    base,
    head,
    files: files.map((file) => ({ ...file, role: roleOf(file.path), oldRole: roleOf(file.oldPath) })),
  };
}

/** What the static gates say of a change that has no plan. */
export async function judgeStatically(change: Change): Promise<{ reasons: Reason[]; warnings: Reason[] }> {
  const outcomes = [await integrity().run({ change }), await stubs().run({ change })];
  return {
    reasons: outcomes.flatMap(({ reasons = [] }) => reasons),
    warnings: outcomes.flatMap(({ warnings = [] }) => warnings),
  };
}
