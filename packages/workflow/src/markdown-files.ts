import { type Dirent, readdirSync } from 'node:fs';
import type { Planning } from '@pan/planning';

/** The Markdown files in and under a folder. Links are not followed, nor is a worktree or a clone entered. */
export function markdownUnder(planning: Planning, folder: string): string[] {
  const { files, folders } = planning.disk.list(folder);
  if (files.length + folders.length === 0) return [];
  const isCheckout = (path: string): boolean => planning.disk.exists(`${path}/.git`);
  return readdirSync(planning.disk.path(folder), { withFileTypes: true }).flatMap((entry: Dirent) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return isCheckout(path) ? [] : markdownUnder(planning, path);
    return entry.isFile() && /\.md$/i.test(entry.name) ? path : [];
  });
}
