import type { Phase, Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { type Subject, subjectOf, type Target } from '../documents/subject.ts';
import type { Assignment, Briefing, Section } from './assignment.ts';
import { BRIEFINGS } from './registry.ts';

export interface Brief {
  agent: string;
  phase: string | null;
  /** The files that the agent writes. */
  write: string[];
  /** Markdown. */
  text: string;
}

/** All the context that an agent needs for its step, and no more. */
export async function brief(planning: Planning, agent: string, request: Target = {}): Promise<Brief> {
  const briefing = briefingOf(agent);
  const subject = subjectOf(planning, request);
  const { phase } = subject;
  const { task, write = [], sections = [] } = await assign(agent, briefing, subject, request);
  const parts = [
    headingOf(agent, phase),
    `Paths are relative to the project's root, ${planning.root}.`,
    [task, ...write.map((file) => `- ${file}`)].join('\n'),
    ...sections.map((section) => section && quoted(section)),
  ];
  return { agent, phase: phase?.number ?? null, write, text: parts.filter(Boolean).join('\n\n') };
}

export function headingOf(agent: string, phase: Phase | undefined): string {
  return `# Brief for ${agent}${phase ? `: phase ${phase.number}, ${phase.name}` : ''}`;
}

function briefingOf(agent: string): Briefing {
  const briefing = BRIEFINGS.get(agent);
  if (briefing) return briefing;
  throw new PanError('unknown_agent', `There is no brief for "${agent}".`, {
    fix: `Use one of: ${[...BRIEFINGS.keys()].join(', ')}.`,
  });
}

function assign(
  agent: string,
  briefing: Briefing,
  { planning, phase, plans }: Subject,
  request: Target,
): Assignment | Promise<Assignment> {
  if (phase && briefing.phase) return briefing.phase({ ...request, planning, phase, plans });
  if (briefing.project) return briefing.project({ ...request, planning });
  throw new PanError('usage', `${agent} works on a phase, and none was named.`, {
    fix: `Run \`pan brief ${agent} --phase N\`. \`pan next\` names the open phase.`,
  });
}

/** Fenced, so that nothing in a file can pass for a section of the brief. */
export function quoted({ title, text }: Section): string | undefined {
  if (!text?.trim()) return undefined;
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `## ${title}\n\n${fence}markdown\n${text.trim()}\n${fence}`;
}
