import { relative, resolve, sep } from 'node:path';
import type * as Library from '@pan/planning';
import type { VerbContext } from '../../verb.ts';

type Opened = typeof Library & { planning: Library.Planning };

/** The library, and the project for a verb that only shows things. Earlier parses may be reused. */
export async function toShow({ cwd, planningDir }: VerbContext): Promise<Opened> {
  const library = await import('@pan/planning');
  return { ...library, planning: library.Planning.open(cwd, { planningDir, cache: true }) };
}

/** The same for a verb that writes or judges. Everything is parsed afresh. */
export async function toEdit({ cwd, planningDir }: VerbContext): Promise<Opened> {
  const library = await import('@pan/planning');
  return { ...library, planning: library.Planning.open(cwd, { planningDir }) };
}

/** The same for a verb that works before there is a planning folder. */
export async function toBegin({ cwd, planningDir }: VerbContext, { cache = false } = {}): Promise<Opened> {
  const library = await import('@pan/planning');
  return { ...library, planning: library.Planning.openOrNew(cwd, { planningDir, cache }) };
}

/** A path as the user typed it, from the working folder or else from the project's root. */
export function typedPath({ root, disk }: Library.Planning, { cwd }: VerbContext, typed: string): string {
  const fromCwd = relative(root, resolve(cwd, typed)).replaceAll(sep, '/') || '.';
  return !disk.exists(fromCwd) && disk.exists(typed) ? typed : fromCwd;
}

export function readSource(planning: Library.Planning, context: VerbContext, typed: string): Library.Source {
  const file = typedPath(planning, context, typed);
  return { file, text: planning.disk.read(file) };
}
