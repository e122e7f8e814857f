import { normalize } from 'node:path/posix';
import type { Phase, Planning } from '@pan/planning';
import { roleOf } from '@pan/runners';
import { Codebase } from '../codebase/codebase.ts';
import { ImportGraph } from '../codebase/imports/graph.ts';
import { filesPlanned, livePlansOf } from '../live-plans.ts';

export interface Wiring {
  /** Imports from a file of one phase to a file of another. Whether they are used is for the checker to see. */
  links: { from: string; from_phase: string; to: string; to_phase: string }[];
  /** Files that a phase made and no other source imports: entry points, or work that was never connected. */
  unimported: { file: string; phase: string }[];
}

export async function auditWiring(planning: Planning, phases: readonly Phase[]): Promise<Wiring> {
  const graph = new ImportGraph(await Codebase.of(planning));
  const createdIn = ({ plans }: Phase): string[] =>
    plans.flatMap(({ summary }) => summary?.value?.created ?? []).map(normalize);
  const owned = (filesOf: (phase: Phase) => string[]): [string, string][] =>
    phases.toReversed().flatMap((phase) => filesOf(phase).map((file): [string, string] => [file, phase.number]));
  const isSource = ([file]: [string, string]): boolean => graph.imports.has(file) && roleOf(file) === 'source';
  // A file belongs to the phase that made it, or else to the first that planned to change it.
  const created = new Map(owned(createdIn).filter(isSource));
  const owners = new Map([...owned((phase) => livePlansOf(phase).flatMap(filesPlanned)).filter(isSource), ...created]);
  return {
    links: [...owners].flatMap(([from, from_phase]) =>
      (graph.imports.get(from) ?? []).flatMap((to) => {
        const to_phase = owners.get(to);
        return to_phase && to_phase !== from_phase ? { from, from_phase, to, to_phase } : [];
      }),
    ),
    unimported: [...created]
      .filter(([file]) => !graph.importersOf(file).some((importer) => roleOf(importer) === 'source'))
      .map(([file, phase]) => ({ file, phase })),
  };
}
