import { PHASE_ID } from '../phase-id.ts';
import { parseRequirements } from '../requirements/requirements.ts';
import type { Roadmap, RoadmapPhase } from '../roadmap/types.ts';
import { Draft } from '../text/draft.ts';
import { type Line, outline } from '../text/outline.ts';
import { labelOn, setLabel } from '../text/syntax.ts';
import { editCell } from '../text/table.ts';
import { renumberNames, renumberPhrases, renumberValue } from './references.ts';
import { type Renumbering, renumber } from './renumbering.ts';

/** A renumbering, with the plan ids and file names that it may change. */
export type Renaming = Renumbering & { names: ReadonlySet<string> };

type LineEdit = (line: string) => string;

const PHASE_FIELD = new RegExp(
  String.raw`^((?:\*\*)?(?:current[ _])?phase(?:\*\*)?:(?:\*\*)? ["']?)(${PHASE_ID})(?=["']?\s*$|\s(?:of|\())`,
  'gim',
);
const ORDER = /\d[\d.]*(?: (?:→|->) \d[\d.]*)+(?<!\.)/;

/** Takes the phase out of the roadmap and moves each later number once. */
export function renumberRoadmap(
  text: string,
  { file, phases }: Roadmap,
  removed: RoadmapPhase,
  renaming: Renaming,
): string {
  const lines = outline(text, file);
  const special = new Map<number, LineEdit>();
  for (const { line, columns } of phases.flatMap(({ places }) => places.rows)) {
    special.set(line, (row) => {
      let own = '';
      const others = editCell(row, columns.phase, (cell) => {
        own = cell.replace(new RegExp(PHASE_ID), (number) => renumber(number, renaming));
        return '\0';
      });
      return renumberPhrases(others, renaming).replace('\0', () => own);
    });
  }
  for (const { number, text: visible } of lines) {
    const label = labelOn(visible);
    if (label?.name === 'depends on') {
      // Whoever waited for the removed phase now waits for what that one waited for.
      const inherits = new RegExp(`^(?:phase )?0*${removed.id.replaceAll('.', '\\.')}(?: \\([^()]*\\))?$`, 'i').test(
        label.value,
      );
      const value = renumberValue(inherits ? (removed.dependsOn ?? 'Nothing') : label.value, renaming);
      if (value !== label.value) special.set(number, (line) => setLabel(line, value));
    } else if (/order/i.test(visible + lines[number - 2]?.text) && ORDER.test(visible)) {
      special.set(number, (line) => line.replace(ORDER, (chain) => renumberChain(chain, renaming)));
    }
  }
  const draft = renumberLines(text, lines, renaming, special);
  const { sections, checklist, rows } = removed.places;
  for (const { from, to } of sections) draft.remove(draft.line(from - 1).trim() === '' ? from - 1 : from, to);
  for (const { from, to } of checklist) draft.remove(from, to);
  for (const { line } of rows) draft.remove(line);
  return draft.toString();
}

function renumberChain(chain: string, renaming: Renaming): string {
  const numbers = chain.split(/ (?:→|->) /).filter((number) => number !== renaming.removed);
  return numbers.map((number) => renumber(number, renaming)).join(chain.includes('→') ? ' → ' : ' -> ');
}

export function renumberRequirements(text: string, file: string, renaming: Renaming): string {
  const rows = parseRequirements(text, file).traceability.map(({ line, phaseColumn }): [number, LineEdit] => [
    line,
    (row) => editCell(row, phaseColumn, (cell) => renumberValue(cell, renaming)),
  ]);
  return renumberLines(text, outline(text, file), renaming, new Map(rows)).toString();
}

/** For the state and the files of a phase, whose frontmatter and paths also carry the number. */
export function renumberDocument(text: string, renaming: Renaming): string {
  const keyed = text.replace(PHASE_FIELD, (_, key: string, number: string) => key + renumber(number, renaming));
  return renumberPhrases(renumberNames(keyed, renaming.names, renaming), renaming);
}

/** Code and comments are left alone. */
function renumberLines(
  text: string,
  lines: readonly Line[],
  renaming: Renaming,
  special: ReadonlyMap<number, LineEdit>,
): Draft {
  const draft = new Draft(text);
  for (const { number } of lines.filter((line) => line.text !== '')) {
    draft.edit(number, special.get(number) ?? ((line) => renumberPhrases(line, renaming)));
    draft.edit(number, (line) => renumberNames(line, renaming.names, renaming));
  }
  return draft;
}
