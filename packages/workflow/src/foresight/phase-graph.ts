import { comparePhaseIds, normalisePhaseId, type Planning, type RoadmapPhase } from '@pan/planning';
import { cyclesIn } from '../codebase/cycles.ts';
import { filesPlanned, livePlansOf } from '../live-plans.ts';

const ID = String.raw`\d+[a-z]?(?:\.\d+)*\b`;
const JOINT = String.raw`\s*(?:\([^)]*\)\s*)?(?:,\s*and|,|\+|&|/|and|[-–]|to|through)\s*`;
const LIST = new RegExp(String.raw`(?:^|\bphases?\s*)(${ID}(?:${JOINT}(?:phase\s*)?${ID})*)`, 'gi');
const SPAN = new RegExp(String.raw`(${ID})(?:\s*(?:[-–]|to|through)\s*(?:phase\s*)?(${ID}))?`, 'gi');

export interface PhaseGraph {
  phases: { number: string; name: string; complete: boolean; depends_on: string[] }[];
  /** The phases still to do. Those of one batch wait for nothing in it or after it. */
  batches: string[][];
  cycles: string[][];
  /** Phases that wait for a cycle or for parked work, and so are in no batch. */
  blocked: string[];
  unknown: { phase: string; depends_on: string }[];
  /** Phases of one batch whose plans name the same files, and so cannot really run side by side. */
  overlaps: { phases: [string, string]; files: string[] }[];
  mermaid: string;
}

/** The open milestone's phases, by what the roadmap says that each depends on. */
export function phaseGraph(planning: Planning): PhaseGraph {
  const all = planning.needRoadmap().phases;
  const open = all.filter(({ standing }) => standing === 'open');
  const needs = new Map(open.map((phase, at) => [phase.id, dependenciesOf(phase, open[at - 1], all)]));
  const toDo = open.filter(({ ticked }) => !ticked).map(({ id }) => id);
  const waiting = new Set(all.filter(({ ticked, standing }) => !ticked && standing !== 'shipped').map(({ id }) => id));

  const batches: string[][] = [];
  const ready = (): string[] => toDo.filter((id) => waiting.has(id) && !needs.get(id)?.some((one) => waiting.has(one)));
  for (let batch = ready(); batch.length > 0; batch = ready()) {
    batches.push(batch);
    for (const id of batch) waiting.delete(id);
  }

  const known = new Set(all.map(({ id }) => id));
  const phases = open.map(({ id, name, ticked }) => ({
    number: id,
    name,
    complete: ticked,
    depends_on: needs.get(id)?.filter((one) => known.has(one)) ?? [],
  }));
  return {
    phases,
    batches,
    cycles: cyclesIn(new Map([...needs].filter(([id]) => waiting.has(id)))),
    blocked: toDo.filter((id) => waiting.has(id)),
    unknown: [...needs].flatMap(([phase, ids]) =>
      ids.flatMap((id) => (known.has(id) ? [] : { phase, depends_on: id })),
    ),
    overlaps: batches.filter(({ length }) => length > 1).flatMap((batch) => overlapsIn(planning, batch)),
    mermaid: mermaid(phases),
  };
}

/** A phase that says nothing comes after the one before it, as the roadmap's order has it. */
function dependenciesOf(
  { id, dependsOn }: RoadmapPhase,
  before: RoadmapPhase | undefined,
  all: RoadmapPhase[],
): string[] {
  if (dependsOn === undefined || /^(?:tbd|(?:the )?previous)\b/i.test(dependsOn)) return before ? [before.id] : [];
  if (/^\W*(?:nothing|none)\b/i.test(dependsOn)) return [];
  const lists = [...dependsOn.replace(/\([^)]*\)/g, '').matchAll(LIST)].map(([, list = '']) => list);
  const ids = [...lists.join(', ').matchAll(SPAN)].flatMap(([, first = '', last]) => {
    const [from = first, to] = [first, last].map((end) => end && normalisePhaseId(end));
    if (!to) return from;
    return all.flatMap((one) => (comparePhaseIds(from, one.id) <= 0 && comparePhaseIds(one.id, to) <= 0 ? one.id : []));
  });
  return [...new Set(ids)].filter((other) => other !== id);
}

function overlapsIn(planning: Planning, batch: string[]): PhaseGraph['overlaps'] {
  const planned = batch.map((id) => ({ id, paths: new Set(livePlansOf(planning.phase(id)).flatMap(filesPlanned)) }));
  return planned.flatMap((one, at) =>
    planned.slice(at + 1).flatMap((other) => {
      const files = [...one.paths].filter((path) => other.paths.has(path));
      return files.length > 0 ? { phases: [one.id, other.id] as [string, string], files } : [];
    }),
  );
}

function mermaid(phases: PhaseGraph['phases']): string {
  const node = (id: string): string => `p${id.replaceAll('.', '_')}`;
  const label = (text: string): string => text.replace(/["#<>&`]/g, (sign) => `#${sign.charCodeAt(0)};`);
  const drawn = new Set(phases.map(({ number }) => number));
  const lines = phases.flatMap(({ number, name, complete, depends_on }) => [
    `${node(number)}["${number} ${label(name)}${complete ? ' (complete)' : ''}"]`,
    ...depends_on.filter((id) => drawn.has(id)).map((id) => `${node(id)} --> ${node(number)}`),
  ]);
  return ['flowchart LR', ...lines].join('\n  ');
}
