import { entriesOf, LISTS } from '../state/state.ts';
import { Draft } from '../text/draft.ts';
import { outline } from '../text/outline.ts';
import type { Item } from '../text/syntax.ts';
import type { Planning } from '../tree/planning.ts';
import { applyEdit, type Decision, rewriteFile, rewriteOrCreateFile } from './change.ts';

export interface TrimmedState {
  applied: boolean;
  /** Decisions and blockers that the state has again further down. */
  repeats: string[];
  /** The decisions before the last few. */
  older: string[];
  /** Where both go. */
  archive: string;
}

/** Keeps the state short, since every session reads it. A blocker is never too old. */
export async function trimState(
  planning: Planning,
  { keep, apply = false }: { keep: number; apply?: boolean | undefined },
): Promise<TrimmedState> {
  const decide = (): Decision<Omit<TrimmedState, 'applied'>> => decideTrim(planning, keep);
  const { repeats, older, archive } = apply ? await applyEdit(planning, decide) : decide().result;
  return { applied: apply, repeats, older, archive };
}

function decideTrim(planning: Planning, keep: number): Decision<Omit<TrimmedState, 'applied'>> {
  const [file, archive] = [planning.file('state'), `${planning.folder}/state-archive.md`];
  const text = file ? planning.disk.read(file) : '';
  const lines = outline(text, file ?? '');
  const [decisions, blockers] = [entriesOf(lines, LISTS.decisions), entriesOf(lines, LISTS.blockers)];
  const repeats = new Set([...repeatsIn(decisions), ...repeatsIn(blockers)]);
  const distinct = decisions.filter((item) => !repeats.has(item));
  const older = distinct.slice(0, Math.max(0, distinct.length - keep));
  const result = { repeats: [...repeats].map(({ text }) => text), older: older.map(({ text }) => text), archive };
  if (!file || repeats.size + older.length === 0) return { steps: [], result };

  const draft = new Draft(text);
  const moved: string[] = [];
  for (const { line, endLine, indent } of [...repeats, ...older].sort((a, b) => a.line - b.line)) {
    for (let at = line; at <= endLine || draft.line(at).search(/\S/) > indent; at++) {
      moved.push(draft.line(at));
      draft.remove(at);
    }
  }
  const steps = [
    ...rewriteOrCreateFile(planning, archive, '# State archive\n', (kept) =>
      new Draft(kept).insertAfter(new Draft(kept).end, '', ...moved).toString(),
    ),
    ...rewriteFile(planning, file, () => draft.toString()),
  ];
  return { steps, result };
}

function repeatsIn(items: readonly Item[]): Item[] {
  const last = new Map(items.map((item) => [item.text, item]));
  return items.filter((item) => last.get(item.text) !== item);
}
