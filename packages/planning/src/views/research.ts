import { PanError } from '@pan/store';
import type { Source } from '../checks/decisions.ts';
import type { Planning } from '../tree/planning.ts';

const PROJECT_FILES = { 'research-questions': /^questions\.md$/i, research: /^(research-)?summary\.md$/i };

/** A phase's research questions or answers or, with no phase, the project's. */
export function researchSource(planning: Planning, kind: keyof typeof PROJECT_FILES, phase?: string): Source {
  const folder = `${planning.folder}/research`;
  const own = planning.disk.list(folder).files.find((name) => PROJECT_FILES[kind].test(name));
  const file = phase === undefined ? own && `${folder}/${own}` : planning.listing(phase).notes[kind];
  if (file) return { file, text: planning.disk.read(file) };
  const message = `${phase ? `Phase ${phase}` : folder} has no ${kind.replace('-', ' ')} file.`;
  throw new PanError('research_missing', message, { fix: 'Write it first, or name the file.' });
}
