import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { AGENT_NAMES, COMMAND_NAMES } from './names.ts';

/** What an agent may do. Each host has its own tools for these. */
export type Capability = 'read' | 'write' | 'edit' | 'shell';

interface Prompt {
  name: string;
  /** When to use it. */
  description: string;
  /** Markdown with placeholders, for `expand`. */
  body: string;
}

export interface Agent extends Prompt {
  capabilities: Capability[];
}

export interface Command extends Prompt {
  /** Its arguments, as a hint for people. */
  usage: string;
}

export interface Prompts {
  agents: Agent[];
  commands: Command[];
}

export function loadPrompts(): Prompts {
  return {
    agents: AGENT_NAMES.map((name) => read<Agent>('agents', name)),
    commands: COMMAND_NAMES.map((name) => read<Command>('commands', name)),
  };
}

function read<Kind extends Prompt>(folder: string, name: string): Kind {
  const text = readFileSync(new URL(`../assets/prompts/${folder}/${name}.md`, import.meta.url), 'utf8');
  const [, frontmatter = '', body = ''] = /^---\n(.*?)\n---\n(.*)$/s.exec(text) ?? [];
  return { name, ...parse(frontmatter), body: body.trim() };
}
