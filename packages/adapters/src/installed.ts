import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { loadPrompts } from '@pan/prompts';
import type { Host, Registration, Setup } from './host.ts';
import { hosts } from './hosts.ts';
import { PAN_FILES } from './installation.ts';
import { launchers } from './launchers.ts';
import { placeInProject } from './place.ts';
import { differsByRegistering } from './registered.ts';

interface Files {
  read(path: string): Promise<string | undefined>;
}

/** Every file that is PAN's alone, from the host's folder. */
export function ownFiles(host: Host, setup: Setup): Record<string, string> {
  const rendered = host.render(loadPrompts(), setup);
  // Last, since an update that is cut short needs the old ones again.
  return {
    ...launchers(host, setup.scope),
    ...rendered,
    [PAN_FILES.originals]: `${JSON.stringify(rendered, null, 2)}\n`,
  };
}

/**
 * Of these changed paths, from the repository's root `top`, those whose change is exactly what installing PAN at `root`
 * writes. Neither a name nor the manifest counts, since anyone can write those.
 */
export async function writtenByInstaller(
  paths: readonly string[],
  { top, root, before, after }: { top: string; root: string; before: Files; after: Files },
): Promise<string[]> {
  const own = new Map<string, string | undefined>();
  const shared = new Map<string, Registration[]>();
  for (const host of hosts) {
    const setup: Setup = { scope: 'local', env: process.env, ...placeInProject(host, root) };
    if (!existsSync(join(setup.folder, PAN_FILES.manifest))) continue;
    const fromTop = (file: string): string => relative(top, join(setup.folder, file)).replaceAll(sep, '/');
    for (const [file, text] of Object.entries(ownFiles(host, setup))) own.set(fromTop(file), text);
    own.set(fromTop(PAN_FILES.manifest), await textOf(after, fromTop(PAN_FILES.manifest)));
    for (const [file, registration] of Object.entries(host.register(setup)))
      shared.set(fromTop(file), [...(shared.get(fromTop(file)) ?? []), registration]);
  }
  const isWritten = async (path: string): Promise<boolean> => {
    const registrations = shared.get(path);
    const text = registrations || own.has(path) ? await textOf(after, path) : undefined;
    if (text === undefined) return false;
    return registrations
      ? differsByRegistering((await textOf(before, path)) ?? '', text, registrations)
      : text === own.get(path);
  };
  const verdicts = await Promise.all(paths.map(isWritten));
  return paths.filter((_, index) => verdicts[index]);
}

async function textOf(files: Files, path: string): Promise<string | undefined> {
  return (await files.read(path))?.replaceAll('\r\n', '\n');
}
