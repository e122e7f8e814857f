import { PanError } from '@pan/store';
import { slugify } from '../names.ts';
import { isBacklogId, padPhaseId } from '../phase-id.ts';
import { addToRoadmap, type NewPhase } from '../roadmap/add.ts';
import { parseRoadmap } from '../roadmap/roadmap.ts';
import type { Roadmap } from '../roadmap/types.ts';
import { shiftPhaseCount } from '../state/position.ts';
import { entryText } from '../text/entry.ts';
import { archivedDirectories, phaseDirectories } from '../tree/listing.ts';
import type { Planning } from '../tree/planning.ts';
import { applyEdit, type Decision, type Edited, rewrite } from './change.ts';

export interface AddedPhase {
  phase_number: string;
  padded: string;
  name: string;
  slug: string;
  directory: string;
}

/** Adds a phase at the end of the open milestone, with a number that no phase has had. */
export async function addPhase(planning: Planning, title: string, goal?: string): Promise<Edited<AddedPhase>> {
  const name = entryText(title, 'name');
  const decide = (): Decision<AddedPhase> => {
    const roadmap = planning.needRoadmap();
    const id = nextPhaseId(planning, roadmap);
    const after =
      roadmap.phases.findLast(({ standing }) => standing === 'open') ??
      roadmap.phases.findLast(({ standing }) => standing === 'shipped');
    const { steps, result } = create(planning, roadmap, name, { id, title: name, goal, after });
    return { steps: [...steps, ...rewrite(planning, 'state', (text, file) => shiftPhaseCount(text, file, 1))], result };
  };
  return applyEdit(planning, decide, `pan phase add ${name}`);
}

export function nextPhaseId(planning: Planning, roadmap: Roadmap | undefined = planning.roadmap()): string {
  const whole = takenIds(planning, roadmap?.phases ?? [])
    .filter((id) => !isBacklogId(id))
    .map((id) => Number.parseInt(id, 10));
  const last = Math.max(0, ...whole);
  return String(last === 998 ? 1000 : last + 1);
}

/** Inserts a phase under the next free decimal number, so that no other phase moves. */
export async function insertPhase(
  planning: Planning,
  afterPhase: string,
  title: string,
  goal?: string,
): Promise<Edited<AddedPhase & { after_phase: string }>> {
  const name = entryText(title, 'name');
  const decide = (): Decision<AddedPhase & { after_phase: string }> => {
    const roadmap = planning.needRoadmap();
    const parent = planning.listing(afterPhase);
    if (parent.entry?.standing !== 'open' && !isBacklogId(parent.id)) {
      throw new PanError('phase_not_open', `Phase ${parent.number} is not in the open milestone.`, {
        fix: 'Insert after an open phase, or use `pan phase add`.',
      });
    }
    const prefix = `${parent.id}.`;
    const { next: id } = decimalsUnder(planning, parent.id, roadmap);
    const after = roadmap.phases.findLast((phase) => phase.standing !== 'shipped' && `${phase.id}.`.startsWith(prefix));
    const { steps, result } = create(planning, roadmap, name, { id, title: `${name} (INSERTED)`, goal, after });
    return { steps, result: { ...result, after_phase: parent.number } };
  };
  return applyEdit(planning, decide, `pan phase insert ${afterPhase} ${name}`);
}

/** The ids that are taken one level under a phase, and the one that an inserted phase would get. */
export function decimalsUnder(
  planning: Planning,
  phaseId: string,
  roadmap: Roadmap | undefined = planning.roadmap(),
): { taken: string[]; next: string } {
  const prefix = `${phaseId}.`;
  const under = takenIds(planning, roadmap?.phases ?? []).filter((id) => id.startsWith(prefix));
  const decimals = [...new Set(under.map((id) => Number.parseInt(id.slice(prefix.length), 10)))].sort((a, b) => a - b);
  return { taken: decimals.map((decimal) => prefix + decimal), next: prefix + ((decimals.at(-1) ?? 0) + 1) };
}

function takenIds(planning: Planning, phases: Roadmap['phases']): string[] {
  const onDisk = [...phaseDirectories(planning.disk, `${planning.folder}/phases`).keys()];
  const restarted = phases.some(({ id, standing }) => id === '1' && standing === 'open');
  // A milestone that started again at 1 goes on from its own numbers.
  if (restarted) return [...onDisk, ...phases.filter(({ standing }) => standing !== 'shipped').map(({ id }) => id)];
  return [...onDisk, ...phases.map(({ id }) => id), ...archivedDirectories(planning.disk, planning.folder).keys()];
}

function create(
  planning: Planning,
  roadmap: Roadmap,
  name: string,
  phase: Omit<NewPhase, 'number'>,
): Decision<AddedPhase> {
  const padded = padPhaseId(phase.id);
  const number = roadmap.phases.some((other) => /^0\d(?!\.)/.test(other.number)) ? padded : phase.id;
  const slug = slugify(name) || 'phase';
  const siblings = planning.disk.list(`${planning.folder}/phases`).folders;
  const projectCode = siblings.map((folder) => /^[A-Z][A-Z0-9]*-(?=\d)/.exec(folder)?.[0]).at(-1) ?? '';
  const directory = `${planning.folder}/phases/${projectCode}${padded}-${slug}`;
  const goal = phase.goal === undefined ? undefined : entryText(phase.goal, 'goal');
  return {
    steps: [
      { kind: 'write', file: `${directory}/.gitkeep`, text: '' },
      ...rewrite(planning, 'roadmap', (text) => withPhase(text, roadmap, { ...phase, goal, number })),
    ],
    result: { phase_number: number, padded, name, slug, directory },
  };
}

/** The new text is read back, since a comment or a fold of the user's may swallow what is added. */
function withPhase(text: string, roadmap: Roadmap, phase: NewPhase): string {
  const { file } = roadmap;
  const added = addToRoadmap(text, roadmap, phase);
  const { phases } = parseRoadmap(added, file);
  if (phases.some(({ id, standing }) => id === phase.id && standing !== 'shipped')) return added;
  throw new PanError('no_place', `${file} has no place where phase ${phase.number} would count as open.`, {
    fix: 'Write its heading yourself, outside any comment and any milestone that has shipped.',
    file,
  });
}
