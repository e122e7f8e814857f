import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { builtShop, CLEAR, TOTAL } from '../gates/shop.ts';
import { ask } from './forms.ts';

// The installer's build, so that what is left out is what it really writes.
const INSTALLER = fileURLToPath(new URL('../../../installer/dist/pan-install.cjs', import.meta.url));
const SETTINGS = '.claude/settings.json';
const start = { [SETTINGS]: '{\n  // Mine\n  "hooks": {},\n  "model": "opus"\n}\n', 'AGENTS.md': '# Ours\n' };

function installedShop(...hosts) {
  const shop = builtShop({ start, report: null });
  const env = { PATH: process.env.PATH, HOME: createFolder().root };
  execFileSync(process.execPath, [INSTALLER, ...hosts, '--local'], { cwd: shop.root, env });
  return shop;
}

const outOfScope = async (shop) =>
  (await ask(shop, 'verify scope 1')).warnings.flatMap(({ detail }) => detail.split('\n')).sort();

test('what the installer wrote is no part of the work, and is committed apart from it', async () => {
  const shop = installedShop('--claude', '--codex').write({ '.github/workflows/pan-check.yml': 'on: push\n' });
  const work = ['.github/workflows/pan-check.yml'];
  expect(await outOfScope(shop)).toEqual(work);
  expect(JSON.stringify(await ask(shop, 'review scope 1'))).not.toMatch(/\.claude|\.mcp/);
  expect((await ask(shop, 'pause --next Go')).uncommitted).toEqual(work);
  expect((await ask(shop, 'resume')).uncommitted).toEqual(work);
  expect((await ask(shop, 'commit Install --installation')).committed).toBe(true);
  expect(shop.git('status', '--porcelain', '-uall', '--', '.', ':!.planning')).toBe(`?? ${work}`);
  expect(await outOfScope(shop)).toEqual(work);
});

test("an edit among PAN's files is work, and so is source that is put there", async () => {
  const shop = installedShop('--claude');
  const [script, stub] = ['.claude/workflows/pan-exec-waves.js', '.claude/pan/undo.js'];
  shop.write({
    [SETTINGS]: shop.read(SETTINGS).replace('"model"', '"disableAllHooks": true, "model"'),
    [script]: `${shop.read(script)}\n// More.\n`,
    [stub]: "export function undo() {\n  throw new Error('not implemented');\n}\n",
    'src/cart.js': `export { undo } from '../${stub}';\n${TOTAL}${CLEAR}`,
  });
  expect(await outOfScope(shop)).toEqual([stub, SETTINGS, script]);
  expect((await ask(shop, 'verify stubs --base HEAD')).reasons).toMatchObject([{ file: stub }]);
  expect((await ask(shop, 'commit Install --installation')).files).not.toContain(SETTINGS);
});
