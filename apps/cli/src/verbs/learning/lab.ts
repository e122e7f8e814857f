import type * as Library from '@pan/learning';
import { shellWord } from '@pan/page/words';
import type { VerbContext } from '../../verb.ts';

export const ROOT = {
  root: { type: 'string', value: 'DIR', summary: 'The folder that holds experiments (default ~/pan-experiments)' },
} as const;

export const SLUG = { slug: { summary: "The experiment's name" } } as const;

export async function openLab(
  { root }: { root: string | undefined },
  { cwd, env }: VerbContext,
): Promise<typeof Library & { lab: Library.Lab }> {
  const library = await import('@pan/learning');
  return { ...library, lab: await library.Lab.open({ cwd, root, env }) };
}

/** A command to go on with, which can be pasted as it is. */
export function hint(verb: string, { slug, root }: { slug: string; root: string | undefined }): string {
  return `\`pan experiment ${verb} ${slug}${root ? ` --root ${shellWord(root)}` : ''}\``;
}
