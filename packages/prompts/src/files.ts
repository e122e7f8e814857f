import { readdirSync, readFileSync } from 'node:fs';

type Folder = 'agents' | 'commands' | 'includes';

const at = (path: string): URL => new URL(`../assets/prompts/${path}`, import.meta.url);

function namesIn(folder: Folder): string[] {
  return readdirSync(at(folder))
    .filter((file) => file.endsWith('.md'))
    .map((file) => file.slice(0, -'.md'.length))
    .sort();
}

export function textOf(folder: Folder, name: string): string {
  return readFileSync(at(`${folder}/${name}.md`), 'utf8');
}

export const agentNames = (): string[] => namesIn('agents');
export const commandNames = (): string[] => namesIn('commands');
