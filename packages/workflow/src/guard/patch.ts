import type { FileChange } from '@pan/adapters/hooks';

const SECTION = /^\s*\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/;

/** The changes in the patch format of OpenAI's models, a hunk at a time. */
export function readPatch(patch: string): FileChange[] {
  const changes: FileChange[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const [, section, named = ''] = SECTION.exec(line) ?? [];
    const path = named.trim();
    const open = changes.at(-1);
    if (section === 'Add File') changes.push({ path, how: 'write', text: '' });
    else if (section === 'Update File') changes.push(hunkIn(path));
    else if (section === 'Delete File') changes.push({ path, how: 'remove' });
    else if (section && open)
      changes.splice(-1, 1, { path: open.path, how: 'remove' }, { path, how: 'change', text: '' });
    else if (open) extend(changes, open, line);
  }
  return changes;
}

/** The same for a unified diff, as `git apply` and `patch` take. */
export function readDiff(diff: string): FileChange[] {
  const changes: FileChange[] = [];
  const lines = diff.split(/\r?\n/);
  const pathIn = (header = ''): string => header.replace(/^.{4}(?:[ab]\/)?|\t.*/g, '');
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    const open = changes.at(-1);
    if (line.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ')) {
      const [from, to] = [pathIn(line), pathIn(lines[++at])];
      if (to === '/dev/null') changes.push({ path: from, how: 'remove' });
      else changes.push(from === '/dev/null' ? { path: to, how: 'write', text: '' } : hunkIn(to));
    } else if (open) extend(changes, open, line);
  }
  return changes;
}

function hunkIn(path: string): FileChange {
  return { path, how: 'edit', text: '', replaces: '' };
}

function extend(changes: FileChange[], open: FileChange, line: string): void {
  const [mark, content] = [line[0], `${line.slice(1)}\n`];
  if (line.startsWith('@@') && open.how === 'edit' && (open.text || open.replaces)) changes.push(hunkIn(open.path));
  if (open.text !== undefined && (mark === '+' || mark === ' ')) open.text += content;
  if (open.replaces !== undefined && (mark === '-' || mark === ' ')) open.replaces += content;
}
