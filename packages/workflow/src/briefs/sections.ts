import { documentIn, type NoteKind, type Phase, type Planning, roadmapSlice } from '@pan/planning';
import type { Section } from './assignment.ts';

/** Whole files, each under its path. Those that do not exist are left out. */
export function files({ disk }: Planning, ...paths: (string | undefined)[]): Section[] {
  return paths.flatMap((path) =>
    path !== undefined && disk.exists(path) ? { title: path, text: disk.read(path) } : [],
  );
}

export function list(title: string, items: readonly string[]): Section {
  return { title, text: items.map((item) => `- ${item}`).join('\n') };
}

/** The phase's goal, success criteria and requirements. Whoever decides its scope also needs the phases `around` it. */
export function slice(planning: Planning, phase: Phase, { around = false } = {}): Section {
  return { title: 'The roadmap and the requirements', text: roadmapSlice(planning, phase, { around }) };
}

export function notes(planning: Planning, phase: Phase, ...kinds: NoteKind[]): Section[] {
  return files(planning, ...kinds.map((kind) => phase.notes[kind]));
}

/** What the user has decided for the phase, and what was assumed for want of a decision. */
export function decisions(planning: Planning, phase: Phase): Section[] {
  return notes(planning, phase, 'context', 'clarifications', 'assumptions');
}

export function plansAndSummaries(planning: Planning, plans: Phase['plans']): Section[] {
  return files(planning, ...plans.flatMap(({ plan, summary }) => [plan.file, summary?.file]));
}

export function standards(planning: Planning): Section[] {
  return files(planning, documentIn(planning, planning.folder, 'standards'));
}
