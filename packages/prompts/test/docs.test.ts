import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { expand, loadPrompts } from '../src/index.ts';

const { agents, commands } = loadPrompts();

function commandList() {
  const help = commands.find(({ name }) => name === 'help').body;
  const list = expand(help, { pan: 'pan', arguments: '', command: (name) => `/pan:${name}` });
  return list
    .slice(list.indexOf('### '))
    .replaceAll('### ', '**')
    .replace(/^\*\*.*/gm, '$&**');
}

function agentTable() {
  const rows = agents.map(({ name, description, capabilities }) => {
    const starters = [...commands, ...agents].filter(({ body }) => body.includes(`{{agent ${name}}}`));
    const when = description.replace(/^Use (?:when )?(.)/, (_, first) => first.toUpperCase());
    return [`\`${name}\``, when, starters.map((one) => `\`${one.name}\``).join(', '), capabilities.join(', ')];
  });
  const head = ['Agent', 'Used when', 'Started by', 'Capabilities'];
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

test.each([
  ['commands.md', commandList],
  ['agents.md', agentTable],
])('docs/%s matches the frontmatter', async (name, generate) => {
  const page = fileURLToPath(new URL(`../../../docs/${name}`, import.meta.url));
  const text = readFileSync(page, 'utf8').replace(
    /(?<=<!-- generated.*-->)[\s\S]*(?=<!-- end -->)/,
    () => `\n\n${generate()}\n\n`,
  );
  await expect(text).toMatchFileSnapshot(page);
});
