import { outline, refuseConflict } from '@pan/planning';

/** The text of a file that goes into git, unless a merge has left two sides in it. */
export function merged(text: string, file: string): string {
  // An outline of a file with comments costs more than all the rest of a brief.
  if (text.includes('<<<<<<<')) refuseConflict(outline(text, file), file);
  return text;
}
