import { appendToLedger, findingsIn, readLedger } from '@pan/findings';
import { createRepo } from '@pan/fixtures';
import { mutantsOf } from '@pan/gates/mutation';
import { describe, expect, test } from 'vitest';
import { CODE, HEADER, OLD_TESTS, REGRESSION, TOTAL } from '../gates/shop.ts';
import { pan, panJson } from '../pan.ts';

const UNTESTED = { '.planning/config.json': '{ "workflow": { "no_tests": true } }' };

async function planned({ root }, ...flags) {
  return (await panJson(root, ['focus', 'plan', ...flags])).json.items;
}

const found = async (files, ...flags) =>
  (await planned(createRepo({ ...UNTESTED, ...files }), ...flags)).map(
    ({ kind, file, line }) => `${kind} ${file}:${line}`,
  );

async function verdictOn(project, { id }, files) {
  const { json } = await panJson(project.write(files).root, ['focus', 'gate', id]);
  return json.ok ? 'passed' : json.reasons.map(({ code, message }) => `${code}: ${message}`).join('\n');
}

const weigh = (name, list, item) => `export function ${name}(${list}) {
  let sum = 0;
  for (let at = 0; at < ${list}.length; at++) {
    const ${item} = ${list}[at];
    if (${item}.grams > 0) sum += ${item}.grams * ${item}.count;
  }
  return Math.round(sum / 1000);
}
`;

describe('the scan', { timeout: 120_000 }, () => {
  test('finds marks and placeholders, most urgent first, and no mark in a string, prose, a test or a copy', async () => {
    const files = {
      'src/a.js': "// TODO: round it\nexport const label = 'TODO: no mark';\n// The TODO list is shown here.\n",
      'src/b.py': 'def ship():\r\n    # TODO: implement\r\n    pass\r\n\r\nRATE = 1  # FIXME wrong on Sundays\r\n',
      'src/c.go': 'package c\n\n/*\n * HACK around the clock\n */\nvar Now = 1\n',
      'test/a.test.js': '// TODO: more\n',
      'vendor/x.js': '// TODO: theirs\n',
    };
    expect(await found(files)).toEqual(['stub src/b.py:1', 'mark src/b.py:5', 'mark src/a.js:1', 'mark src/c.go:4']);
    expect(await found(files, '--category', 'cleanup', '--max-items', '1')).toEqual(['mark src/a.js:1']);
  });

  test('finds needless code only for distill, and spares what something else may call', async () => {
    const files = {
      'src/a.js': `${weigh('weigh', 'cart', 'line')}const relic = 1;\nexport const told = 2;\nexport default function page() {}\n`,
      'src/b.js': `${weigh('heft', 'box', 'thing')}${weigh('count', 'box', 'thing').replaceAll('.grams', '.cents')}`,
      'src/index.js':
        "import { weigh } from './a.js';\nimport { heft, count } from './b.js';\nexport const api = [weigh, heft, count];\n",
      'src/c.cjs': 'module.exports = function serve() {};\n',
      'src/web.py': "@app.route('/')\ndef home():\n    return 1\n",
      'README.md': 'Call `told`.\n',
    };
    expect(await found(files)).toEqual([]);
    expect(await found(files, '--category', 'distill')).toEqual(['unused src/a.js:9', 'duplicate src/a.js:1']);
  });
});

describe("an item's gate", { timeout: 120_000 }, () => {
  test('takes no mark for done that was only removed or reworded', async () => {
    const project = createRepo({ ...UNTESTED, 'a.js': '// TODO: raise it\nexport const rate = 1;\n' });
    const [item] = await planned(project);
    expect((await pan(project.root, ['focus', 'show', item.id])).stdout).toContain('1  // TODO: raise it');
    const gate = (text) => verdictOn(project, item, { 'a.js': text });
    expect(await gate('export const rate = 1;\n')).toMatch(/No code has changed/);
    expect(await gate('// TODO: raise it\nexport const rate = 2;\n')).toMatch(/still there/);
    expect(await gate('// TODO: up\nexport const rate = 2;\n')).toMatch(/Another has taken its place/);
    expect(await gate('export const rate = 2;\n')).toBe('passed');
  });

  test('takes no duplicate for gone that was only renamed or padded', async () => {
    const index = "import { weigh } from './a.js';\nimport { heft } from './b.js';\n";
    const twins = { 'a.js': weigh('weigh', 'cart', 'line'), 'b.js': weigh('heft', 'box', 'thing'), 'index.js': index };
    const project = createRepo({ ...UNTESTED, ...twins });
    const [item] = await planned(project, '--category', 'distill');
    expect((await pan(project.root, ['brief', 'pan-distiller', '--about', item.id])).stdout).toContain('function heft');
    const gate = (text) => verdictOn(project, item, { 'b.js': text });
    expect(await gate(weigh('h', 'b', 't'))).toMatch(/still there/);
    expect(await gate(twins['b.js'].replace('sum / 1000', '0 + sum / 1000'))).toMatch(/no shorter/);
    expect(await gate("export { weigh as heft } from './a.js';\n")).toBe('passed');
  });

  test('lets no failing test be mended by changing what it expects', async () => {
    const project = createRepo({ ...CODE, ...REGRESSION, '.planning/config.json': '{}' });
    const [item] = await planned(project);
    const bent = { [OLD_TESTS]: CODE[OLD_TESTS].replace(']), 6)', ']), 2)') };
    expect(await verdictOn(project, item, bent)).toMatch(/^test_integrity/);
  });

  test("closes a mutant's finding once a test fails with the fault put in", async () => {
    const source = `${TOTAL}export const isBig = (n) => n > 9;\n`;
    const project = createRepo({ ...CODE, 'src/cart.js': source, '.planning/config.json': '{}' });
    const { id: key } = (await mutantsOf('src/cart.js', source)).find(({ replacement }) => replacement === 'n >= 9');
    const finding = { id: 'f-1', class: 'test_gap', severity: 'low', file: 'src/cart.js', summary: 'Survived', key };
    await appendToLedger(project.path('.planning'), [{ type: 'finding', phase: '01-a', agent: 'mutate', ...finding }]);
    const [item] = await planned(project, '--category', 'tests');
    const trying = (n) => ({
      'test/big.test.js': `${HEADER}import { isBig } from '../src/cart.js';\ntest('small', () => assert.equal(isBig(${n}), false));\n`,
    });
    expect(await verdictOn(project, item, trying(1))).toMatch(/still pass with the fault/);
    expect(await verdictOn(project, item, trying(9))).toBe('passed');
    expect(findingsIn(await readLedger(project.path('.planning')))).toMatchObject([{ status: 'fixed' }]);
  });
});

test('`focus auto` needs a host only to start sessions, and bad input says what is wrong', async () => {
  const { root } = createRepo({ ...UNTESTED, 'a.js': '// TODO: more\n' });
  expect((await pan(root, ['focus', 'auto', '--step', 'scan'])).stdout).toMatch(
    /P5 +mark-\w+ +cleanup +a.js:1 +TODO: more/,
  );
  expect((await pan(root, ['focus', 'auto'])).stderr).toContain('--host is missing');
  expect((await pan(root, ['focus', 'plan', '--max-items', '0'])).stderr).toContain('cannot be 0');
  expect((await pan(root, ['focus', 'gate', '../x'])).stderr).toContain('No item ../x');
});
