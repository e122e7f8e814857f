import { basename, dirname } from 'node:path/posix';
import { rewriteFile } from '../edits/change.ts';
import type { Step } from '../edits/steps.ts';
import { phaseFileKind } from '../names.ts';
import { comparePhaseIds, PHASE_ID, padPhaseId } from '../phase-id.ts';
import type { Disk } from '../tree/disk.ts';
import type { Planning } from '../tree/planning.ts';
import { type Renaming, renumberDocument } from './files.ts';
import { renumberName } from './renumbering.ts';

type Directories = ReadonlyMap<string, readonly string[]>;

const NUMBERED = new RegExp(`^(?:[A-Z][A-Z0-9]*-)?(${PHASE_ID})-([^.]+)`);

/** The plan ids and the names of files and folders that carry these phases' numbers. */
export function namesIn(disk: Disk, directories: Directories): string[] {
  return [...directories].flatMap(([id, folders]) =>
    folders
      .flatMap((folder) => [folder, ...filesUnder(disk, folder)])
      .flatMap((path) => {
        const [, number, rest] = NUMBERED.exec(basename(path)) ?? [];
        const planId = phaseFileKind(basename(path), id)?.planId;
        return [
          number && padPhaseId(number) === padPhaseId(id) ? `${padPhaseId(id)}-${rest}` : [],
          planId ?? [],
        ].flat();
      }),
  );
}

/** Lowest first, so that each folder moves into a place that has just become free. */
export function moveFolders(planning: Planning, directories: Directories, renaming: Renaming): Step[] {
  const moved = [...directories].filter(([id]) => renaming.moves.has(id)).sort(([a], [b]) => comparePhaseIds(a, b));
  return moved.flatMap(([id, folders]) => {
    const move = (file: string): Step[] => {
      const to = `${dirname(file)}/${renumberName(basename(file), id, renaming)}`;
      // A file that already has the new name is never replaced.
      return to === file || (!folders.includes(file) && planning.disk.exists(to)) ? [] : [{ kind: 'move', file, to }];
    };
    return folders.flatMap((folder) => {
      const files = filesUnder(planning.disk, folder);
      const documents = files.filter((file) => /\.md$/i.test(file));
      // In phase 3, `03-PLAN.md` beside `02-PLAN.md` is the third plan, and its number is not the phase's.
      const bare = files.filter((file) => /\/\d+-(plan|summary)\.md$/i.test(file));
      const fixed = bare.filter((file) => /plan\.md$/i.test(file)).length > 1 ? bare : [];
      return [
        ...documents.flatMap((file) => rewriteFile(planning, file, (text) => renumberDocument(text, renaming))),
        ...files.filter((file) => !fixed.includes(file)).flatMap(move),
        ...move(folder),
      ];
    });
  });
}

function filesUnder(disk: Disk, folder: string): string[] {
  const { files, folders } = disk.list(folder);
  const nested = folders.includes('plans') ? filesUnder(disk, `${folder}/plans`) : [];
  return [...files.map((name) => `${folder}/${name}`), ...nested];
}
