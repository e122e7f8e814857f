import { parse } from 'yaml';
import { catalogue } from './catalogue.ts';
import { agentNames, commandNames, textOf } from './files.ts';
import type { Agent, Command, Prompt, Prompts } from './prompt.ts';

export function loadPrompts(): Prompts {
  const commands = commandNames().map((name) => read<Command>('commands', name));
  return {
    agents: agentNames().map((name) => read<Agent>('agents', name)),
    commands: commands.map((command) => ({
      ...command,
      body: command.body.replace('{{commands}}', () => catalogue(commands)),
    })),
  };
}

function read<Kind extends Prompt>(folder: 'agents' | 'commands', name: string): Kind {
  const [, frontmatter = '', body = ''] = /^---\n(.*?)\n---\n(.*)$/s.exec(textOf(folder, name)) ?? [];
  return { name, ...parse(frontmatter), body: withIncludes(body).replaceAll('{{name}}', name) };
}

/** Includes are put in place here, since no two hosts have the same way to refer to another file. */
function withIncludes(text: string): string {
  return text.replace(/\{\{include ([\w-]+)\}\}/g, (_, name: string) => withIncludes(textOf('includes', name))).trim();
}
