import { mkdir, rename } from 'node:fs/promises';
import { type Planning, parseDocument, today } from '@pan/planning';

export const NOTE = '.continue-here.md';

/** What one session left for the next. */
export interface Note {
  file: string;
  text: string;
  last_updated?: string;
  branch?: string;
  commit?: string;
}

/** The notes that nobody has taken up, the newest first. Other tools leave theirs in a phase's folder too. */
export function notesIn(planning: Planning): Note[] {
  const { disk, folder } = planning;
  return [folder, ...disk.list(`${folder}/phases`).folders.map((name) => `${folder}/phases/${name}`)]
    .map((place) => `${place}/${NOTE}`)
    .filter((file) => disk.exists(file))
    .map((file): Note => {
      const { fields, body = disk.read(file) } = planning.read(file, parseDocument).value ?? {};
      const [last_updated, branch, commit] = ['last_updated', 'branch', 'commit'].map((key) => fields?.get(key).text);
      return { file, text: body.trim(), last_updated, branch, commit };
    })
    .sort((a, b) => (b.last_updated ?? '').localeCompare(a.last_updated ?? ''));
}

/** Moves the notes to where they can still be read and searched, and gives their new paths. */
export async function shelveNotes(planning: Planning): Promise<string[]> {
  const { disk, folder } = planning;
  const shelved: string[] = [];
  for (const { file } of notesIn(planning)) {
    const to = disk.freeName(`${folder}/handoffs/${today()}`, '.md');
    await mkdir(disk.path(`${folder}/handoffs`), { recursive: true });
    await rename(disk.path(file), disk.path(to));
    shelved.push(to);
  }
  return shelved;
}
