import { canonical, isBacklogId, PHASE_ID, padPhaseId } from '../phase-id.ts';
import type { RoadmapPhase } from '../roadmap/types.ts';

/** What removing a phase does to the numbers of the others. */
export interface Renumbering {
  removed: string;
  /** Old id to new id. */
  moves: ReadonlyMap<string, string>;
}

/** Later phases at the same level move down by one, with the phases inserted under them. */
export function renumberingFor(
  removed: string,
  phases: readonly RoadmapPhase[],
  onDisk: readonly string[],
): Renumbering {
  const [, prefix = '', last] = /^(.*\.|)(\d+)$/.exec(removed) ?? [];
  const moved = (id: string): string | undefined => {
    const [, number, rest] = (id.startsWith(prefix) && /^(\d+)(.*)$/.exec(id.slice(prefix.length))) || [];
    return Number(number) > Number(last) && !isBacklogId(id) ? `${prefix}${Number(number) - 1}${rest}` : undefined;
  };
  const ids = [...phases.map(({ id }) => id), ...onDisk];
  // The gap stays if closing it would put a later phase ahead of one inserted here, or take a shipped phase's number.
  const blocked =
    ids.some((id) => id !== removed && new RegExp(`^${removed.replaceAll('.', '\\.')}[.A-Z]`).test(id)) ||
    phases.some(({ id, standing }) => standing === 'shipped' && (id === removed || moved(id)));
  const moves = blocked
    ? []
    : ids.flatMap((id): [string, string][] => {
        const to = moved(id);
        return to === undefined ? [] : [[id, to]];
      });
  return { removed, moves: new Map(moves) };
}

/** The new number, padded if the old one was, or if `pad` says that numbers are padded where it stands. */
export function renumber(written: string, { moves }: Renumbering, pad: boolean = /^0\d/.test(written)): string {
  const id = moves.get(canonical(written));
  if (id === undefined) return written;
  return pad ? padPhaseId(id) : id;
}

/** A file or folder name with its leading phase number moved. */
export function renumberName(name: string, phaseId: string, renumbering: Renumbering): string {
  return name.replace(new RegExp(`${PHASE_ID}(?=[-_ ]|$)`), (number, at: number) =>
    canonical(number) === phaseId &&
    /^(?:[A-Z][A-Z0-9]*-|phase[-_]?)?$/i.test(name.slice(0, at)) &&
    !/^(plan|summary)-/i.test(name)
      ? renumber(number, renumbering, !/^[1-9](?!\d)/.test(number))
      : number,
  );
}
