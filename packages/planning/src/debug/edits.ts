import { applyEdit, type Decision, type Edited, rewriteFile, today } from '../edits/change.ts';
import type { Step } from '../edits/steps.ts';
import { slugify } from '../names.ts';
import { entryText } from '../text/entry.ts';
import { setHeader } from '../text/header.ts';
import type { Planning } from '../tree/planning.ts';
import { type DebugSession, debugFolder, debugSession, listDebugSessions } from './session.ts';
import { failureOf, signatureOf } from './similar.ts';

export interface Bug {
  /** What went wrong, in the reporter's words. */
  trigger: string;
  expected?: string | undefined;
  goal?: DebugSession['goal'] | undefined;
}

type Opened = Pick<DebugSession, 'slug' | 'file'>;

/** Opens a session. The same report again gives the session that is open already. */
export function openDebugSession(planning: Planning, bug: Bug): Promise<Edited<Opened>> {
  return applyEdit(planning, () => {
    const trigger = entryText(bug.trigger, 'symptom');
    const same = listDebugSessions(planning, 'open').find((session) => session.trigger === trigger);
    if (same) return { steps: [], result: { slug: same.slug, file: same.file } };
    return newSession(planning, slugify(trigger).split('-', 6).join('-') || 'bug', { ...bug, trigger });
  });
}

export function newSession(planning: Planning, name: string, bug: Bug): Decision<Opened> {
  const isTaken = (slug: string): boolean =>
    (['open', 'resolved'] as const).some((state) => planning.disk.exists(`${debugFolder(planning, state)}/${slug}.md`));
  let slug = name;
  for (let copy = 2; isTaken(slug); copy++) slug = `${name}-${copy}`;
  const file = `${debugFolder(planning, 'open')}/${slug}.md`;
  return { steps: [{ kind: 'write', file, text: skeleton(bug) }], result: { slug, file } };
}

function skeleton({ trigger, expected, goal = 'find_and_fix' }: Bug): string {
  return `---
status: ${expected ? 'investigating' : 'gathering'}
goal: ${goal}
trigger: ${JSON.stringify(trigger)}
created: ${today()}
---

## Current Focus

hypothesis:
test:
expecting:
next_action:

## Symptoms

expected:${expected ? ` ${JSON.stringify(entryText(expected, 'expected result'))}` : ''}
actual: ${JSON.stringify(trigger)}
errors:
steps:

## Reproduction

## Eliminated

## Evidence

## Resolution

root_cause:
fix:
verification:
files_changed:
`;
}

/** Files a session among the resolved ones, under the signature of its failure. */
export function archiveDebugSession(planning: Planning, name: string): Promise<Edited<{ file: string }>> {
  return applyEdit(planning, () => {
    const { steps, file } = archiving(planning, debugSession(planning, name));
    return { steps, result: { file } };
  });
}

export function archiving(planning: Planning, session: DebugSession): { steps: Step[]; file: string } {
  const resolved = debugFolder(planning, 'resolved');
  if (session.file.startsWith(`${resolved}/`)) return { steps: [], file: session.file };
  const file = planning.disk.freeName(`${resolved}/${session.slug}`, '.md');
  const signature = JSON.stringify(signatureOf(failureOf(session)).join(' '));
  const marked = rewriteFile(planning, session.file, (text) =>
    setHeader(text, { status: 'resolved', updated: today(), signature }),
  );
  return { steps: [...marked, { kind: 'move', file: session.file, to: file }], file };
}
