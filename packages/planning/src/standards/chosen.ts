import { PanError } from '@pan/store';
import { applyEdit, rewriteOrCreateFile } from '../edits/change.ts';
import { type KeptTable, putRow, rowsOf } from '../text/rows.ts';
import { documentIn } from '../tree/file-names.ts';
import type { Planning } from '../tree/planning.ts';
import { CATALOGUE, type Standard } from './catalogue.ts';

const TABLE: KeptTable = { title: 'Standards', headers: ['Standard', 'Applies to', 'What a plan has to show'] };

export interface Standards {
  file: string;
  standards: (Standard & { chosen: boolean })[];
}

export function listStandards(planning: Planning): Standards {
  const file = documentIn(planning, planning.folder, 'standards');
  const names = planning.disk.exists(file) ? rowsOf(planning.disk.read(file), file, TABLE).map(([name]) => name) : [];
  return { file, standards: CATALOGUE.map((standard) => ({ ...standard, chosen: names.includes(standard.name) })) };
}

/** Adds a row for each. One that is there stays as the user has it. */
export async function selectStandards(planning: Planning, ids: readonly string[]): Promise<Standards> {
  const [wanted, known] = [ids.map((id) => id.toLowerCase()), CATALOGUE.map(({ id }) => id)];
  const unknown = wanted.find((id) => !known.includes(id));
  if (unknown !== undefined || wanted.length === 0) {
    throw new PanError(
      'usage',
      unknown === undefined ? 'No standard is named.' : `"${unknown}" is not in the catalogue.`,
      {
        fix: `Use ${known.join(', ')}, or write a row of your own in the standards file.`,
      },
    );
  }
  await applyEdit(planning, () => {
    const { file, standards } = listStandards(planning);
    const added = standards.filter(({ id, chosen }) => wanted.includes(id) && !chosen);
    const steps = rewriteOrCreateFile(planning, file, '# Standards\n', (before) =>
      added.reduce(
        (text, { name, applies_to, points }) => putRow(text, file, TABLE, [name, applies_to, points]),
        before,
      ),
    );
    return { steps, result: {} };
  });
  return listStandards(planning);
}
