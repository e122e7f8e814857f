import { type Agent, type Capability, type Command, expand, type Prompts, type Vocabulary } from '@pan/prompts';
import { stringify } from 'yaml';
import { invocation, layout } from './layout.ts';

const TOOLS: Record<Capability, string[]> = {
  read: ['Read', 'Glob', 'Grep'],
  write: ['Write'],
  edit: ['Edit'],
  shell: ['Bash'],
};

export function render({ agents, commands }: Prompts, pan: string): Record<string, string> {
  const vocabulary: Vocabulary = { pan, arguments: '$ARGUMENTS', command: invocation };
  return Object.fromEntries([
    ...agents.map((agent) => [layout.agentFile(agent.name), renderAgent(agent, vocabulary)]),
    ...commands.map((command) => [layout.commandFile(command.name), renderCommand(command, vocabulary)]),
  ]);
}

function renderAgent({ name, description, capabilities, body }: Agent, vocabulary: Vocabulary): string {
  const tools = capabilities.flatMap((capability) => TOOLS[capability]).join(', ');
  return markdown({ name, description, tools }, expand(body, vocabulary));
}

function renderCommand({ description, usage, body }: Command, vocabulary: Vocabulary): string {
  return markdown({ description, 'argument-hint': usage }, expand(body, vocabulary));
}

function markdown(frontmatter: Record<string, string>, body: string): string {
  return `---\n${stringify(frontmatter, { lineWidth: 0 })}---\n\n${body}\n`;
}
