import { type Agent, type Command, expand, type Prompts, type Vocabulary } from '@pan/prompts';
import { stringify } from 'yaml';
import type { Layout } from './host.ts';

/** How one host spells prompts. Each `body` comes with its placeholders filled in. */
export interface PromptFormat extends Omit<Vocabulary, 'pan'> {
  agentText(agent: Agent): string;
  commandText(command: Command): string;
}

export function renderPrompts(
  { agents, commands }: Prompts,
  { agentFile, commandFile }: Layout,
  format: PromptFormat,
  pan: string,
): Record<string, string> {
  const fill = (body: string): string => expand(body, { ...format, pan });
  return Object.fromEntries([
    ...agents.map((agent) => [agentFile(agent.name), format.agentText({ ...agent, body: fill(agent.body) })]),
    ...commands.map((command) => [
      commandFile(command.name),
      format.commandText({ ...command, body: fill(command.body) }),
    ]),
  ]);
}

export function markdown(frontmatter: Record<string, unknown>, body: string): string {
  return `---\n${stringify(frontmatter, { lineWidth: 0 })}---\n\n${body}\n`;
}

/** Hosts put nothing into a skill, so this stands where its arguments would. */
export const SKILL_ARGUMENTS = "whatever the user wrote after this skill's name";

export function skillText({ name, description, body }: Command): string {
  return markdown({ name: `pan-${name}`, description }, body);
}

/** What every session of the host is told, whether or not it runs one of PAN's commands. */
export function instructions(title: string, pan: string, invocation: (command: string) => string): string {
  return `## PAN in ${title}

In a project that has a \`.planning/\` folder, PAN keeps the plan of work, and its gate decides when a phase is done.
Run \`${pan} next\` to learn the next step. People start a step as \`${invocation('plan-phase')}\`.
Change the roadmap, the requirements and the state through PAN's verbs. \`--force\`, \`--accept\` and approvals belong
to people.
`;
}
