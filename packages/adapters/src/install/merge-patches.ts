import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { writeAtomic } from '@pan/store';
import type { Env } from '../host.ts';
import { hosts } from '../hosts.ts';
import { PAN_FILES, placesFor, projectAround } from '../installation.ts';
import { removeEmptyFolders } from './disk.ts';

export interface Merge {
  file: string;
  /** The user's version. The one that they edited lies beside it, with `.base` added to its name. */
  saved: string;
  merged: boolean;
  problem?: string;
}

/** Merges each saved edit into the installed file, for every installation that a project sees. A conflict changes nothing. */
export async function mergePatches({
  cwd,
  env,
  dryRun = false,
}: {
  cwd: string;
  env: Env;
  dryRun?: boolean | undefined;
}): Promise<Merge[]> {
  const where = { root: projectAround(cwd, hosts), env };
  const folders = new Set(hosts.flatMap((host) => placesFor(host, where)).map(({ folder }) => folder));
  return (await Promise.all([...folders].map((folder) => mergeIn(folder, dryRun)))).flat();
}

/** Oldest first. */
async function mergeIn(folder: string, dryRun: boolean): Promise<Merge[]> {
  const store = join(folder, PAN_FILES.patches);
  const names = existsSync(store) ? readdirSync(store, { recursive: true, encoding: 'utf8' }) : [];
  const merges: Merge[] = [];
  for (const name of names.filter((candidate) => names.includes(`${candidate}.base`)).sort()) {
    const [file, saved] = [join(folder, name.replace(/\.\d+$/, '')), join(store, name)];
    const { text, problem } = existsSync(file) ? mergeThree(file, saved) : { problem: 'PAN no longer has that file.' };
    merges.push({ file, saved, merged: text !== undefined, problem });
    if (text === undefined || dryRun) continue;
    await writeAtomic(file, text);
    for (const spent of [`${saved}.base`, saved]) rmSync(spent);
    removeEmptyFolders(dirname(saved), store);
  }
  return merges;
}

function mergeThree(installed: string, saved: string): { text?: Buffer; problem?: string } {
  const scratch = mkdtempSync(join(tmpdir(), 'pan-patches-'));
  try {
    // Line endings are no edit, and Latin-1 keeps every other byte.
    const copies = [installed, `${saved}.base`, saved].map((file, index) => {
      const copy = join(scratch, String(index));
      writeFileSync(copy, readFileSync(file, 'latin1').replaceAll('\r\n', '\n'), 'latin1');
      return copy;
    });
    const { status, stdout, stderr, error } = spawnSync('git', ['merge-file', '--stdout', ...copies]);
    if (error) throw error;
    if (status === 0) return { text: stdout };
    return { problem: stderr.toString().trim() || 'you and the update changed the same lines.' };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
