import { createRepo } from '@pan/fixtures';
import { AGENTS } from '@pan/profiles';
import { loadPrompts } from '@pan/prompts';
import { expect, test } from 'vitest';
import { builtShop, CODE, PHASE, plannedShop } from '../gates/shop.ts';
import { panJson } from '../pan.ts';
import { ask } from './forms.ts';

test('every agent gets a brief, or is told what to name', async () => {
  const [shop, bare] = [builtShop(), createRepo(CODE)];
  expect(AGENTS.size).toBe(23);
  for (const agent of AGENTS.keys()) {
    for (const { text, error } of [await ask(shop, `brief ${agent} --phase 1`), await ask(bare, `brief ${agent}`)])
      expect(text ?? error.fix, agent).toMatch(/^# Brief|--phase N|--about/);
  }
});

test.each([
  ['pan-planner', 'context assumptions standards research design'],
  ['pan-plan-checker', 'context assumptions standards research design'],
  ['pan-executor', 'context assumptions design'],
  ['pan-verifier', 'context assumptions'],
])('%s is given the %s, and no more', async (agent, expected) => {
  const shop = plannedShop();
  const kinds = ['context', 'assumptions', 'standards', 'research', 'design'];
  const place = (kind) => (kind === 'standards' ? '.planning/standards.md' : `${PHASE}/01-${kind}.md`);
  shop.write(Object.fromEntries(kinds.map((kind) => [place(kind), `the ${kind} note`])));
  const { text } = await ask(shop, `brief ${agent} --phase 1`);
  expect(kinds.filter((kind) => text.includes(`the ${kind} note`)).join(' ')).toBe(expected);
});

test('a session that cannot start an agent or call a command can print its prompt', async () => {
  const shop = plannedShop();
  shop.write({ '.codex/pan/manifest.json': '{}' });
  expect((await ask(shop, 'brief pan-executor --phase 1 --instructions')).text).toMatch(/You build one plan.*# Brief/s);
  const { text } = await ask(shop, 'prompt exec-phase', '1 --fast');
  expect(text).toMatch(/^Have a phase built\. The arguments are: 1 --fast\n.*\$pan-plan-phase/s);
  expect(text).not.toContain('{{');
  expect((await ask(shop, 'prompt bake')).error.fix).toContain('exec-phase');
});

test.each([
  [[], '/pan:exec-phase 1'],
  [['home/.codex'], '$pan-exec-phase 1'],
  [['home/.codex', '.opencode'], '/pan-exec-phase 1'],
])('with PAN installed in %j, the next step is %s', async (folders, command) => {
  const shop = plannedShop();
  shop.write(Object.fromEntries(folders.map((folder) => [`${folder}/pan/manifest.json`, '{}'])));
  const options = { env: { HOME: `${shop.root}/home` } };
  expect((await panJson(shop.root, ['next'], options)).json.command).toBe(command);
  expect((await panJson(shop.root, ['status'], options)).json.next.command).toBe(command);
});

test('planning, building and verifying a phase loads at most 60 KB of our text, with every option', async () => {
  const { agents, commands } = loadPrompts();
  const names = ['plan-phase', 'exec-phase', 'review-deep', 'verify-phase'];
  const loaded = commands.filter(({ name }) => names.includes(name));
  const started = agents.filter(({ name }) => loaded.some(({ body }) => body.includes(`{{agent ${name}}}`)));
  const shop = plannedShop();
  const briefs = await Promise.all(started.map(({ name }) => ask(shop, `brief ${name} --phase 1`)));
  const texts = [...loaded, ...started].map(({ body }) => body).concat(briefs.map(({ text }) => text));
  expect(started.length).toBeGreaterThanOrEqual(7);
  expect(Buffer.byteLength(texts.join(''))).toBeLessThan(60_000);
});
