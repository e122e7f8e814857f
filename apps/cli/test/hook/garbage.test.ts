import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hook, pottery, recorded } from './project.ts';

const RUNS = { seed: 7, numRuns: Number(process.env.PAN_FUZZ_RUNS ?? 200) };
const STATE = '.planning/STATE.md';

const joined = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }).map((some) => some.join(''));
const SHELL = joined([
  ...' \n\t;|&<>(){}[]$`"\'\\*?~=#!,-\0é'.split(''),
  ...[
    '$(',
    '${',
    '$((',
    '<<E\n',
    '\nE\n',
    '<<<',
    '>>',
    '>&',
    '<(',
    '&&',
    ' a ',
    'x=',
    '$x',
    ' src/',
    '../',
    ' -i ',
    ' -- ',
  ],
  ...'rm cp mv sed tee git cd for in do done if then fi case esac eval env xargs pan checkout clean apply patch apply_patch'
    .split(' ')
    .map((word) => `${word} `),
  ...['bash -c ', 'node -e ', 'writeFileSync(', 'dd of=', 'curl -o ', 'f() '],
]);
const PATCH = joined([
  ...['Begin Patch', 'End Patch', 'Add File: ', 'Update File: ', 'Delete File: ', 'Move to: '].map(
    (head) => `\n*** ${head}`,
  ),
  ...['\n', '\r\n', '\n@@', '\n+', '\n-', '\n ', ' ', 'a', 'src/clay.js', '/', '..', '\0', 'é', '\uFEFF'],
]);

const call = ({ root }, tool_name, command) =>
  hook(root, 'pre-tool', 'codex', { cwd: root, tool_name, tool_input: { command } });

test('any shell text is read without a fault, and cannot undo a denial that stands before it', async () => {
  const project = pottery();
  const property = fc.asyncProperty(SHELL, async (text) => {
    const outcome = await call(project, 'Bash', `rm ${STATE}\n${text}`);
    expect(outcome).toEqual({ exitCode: 0, stdout: expect.stringContaining('"deny"') });
  });
  await fc.assert(property, RUNS);
});

test('any patch text is read without a fault, and cannot hide a section that follows it', async () => {
  const project = pottery();
  const property = fc.asyncProperty(PATCH, async (text) => {
    const outcome = await call(project, 'apply_patch', `${text}\n*** Delete File: ${STATE}\n*** End Patch`);
    expect(outcome).toEqual({ exitCode: 0, stdout: expect.stringContaining('"deny"') });
  });
  await fc.assert(property, RUNS);
});

test('a real payload with any value in place of one of its own gets exit 0, and JSON or nothing', async () => {
  const { root } = pottery();
  const names = readdirSync(new URL('recorded', import.meta.url)).filter((name) => /tool/i.test(name));
  const holdersIn = (value) =>
    value && typeof value === 'object' ? [value, ...Object.values(value).flatMap(holdersIn)] : [];
  const property = fc.asyncProperty(fc.constantFrom(...names), fc.nat(), fc.jsonValue(), async (name, pick, value) => {
    const payload = recorded(name.replace('.json', ''), root);
    const fields = holdersIn(payload).flatMap((holder) => Object.keys(holder).map((key) => [holder, key]));
    const [holder, key] = fields[pick % fields.length];
    holder[key] = value;
    const { exitCode, stdout, stderr = '' } = await hook(root, 'pre-tool', name.split('-')[0], payload);
    expect([exitCode, typeof JSON.parse(stdout || '{}')]).toEqual([0, 'object']);
    expect(stderr).toMatch(/^$|The tool's arguments have no text/);
  });
  await fc.assert(property, RUNS);
});

describe('past a limit', () => {
  test.each([
    ['longer than 1 MB', `rm ${'a'.repeat(2 ** 20)}`],
    ['nested more than 100 deep', `rm ${'$('.repeat(1000)}`],
    ['nested more than 100 deep', `x='eval "$x"; rm a'; eval "$x"`],
    ['more than 100,000 steps', `a=xx; ${'a=$a$a; '.repeat(60)} rm $a`],
    ['more than 100,000 steps', `rm ${'{a,b}'.repeat(1000)}`],
  ])('a command that is %s is logged (%#)', async (limit, command) => {
    expect(await call(pottery(), 'Bash', command)).toEqual({
      exitCode: 0,
      stdout: '',
      stderr: expect.stringContaining(limit),
    });
  });

  test('what was read until then is still judged', async () => {
    const project = pottery();
    const hunks = `*** Delete File: ${STATE}\n*** Update File: a\n${'@@\n+a\n'.repeat(10_001)}`;
    for (const [tool, text, limit] of [
      ['apply_patch', hunks, 'more than 10,000 changes'],
      ['Bash', `rm ${STATE}; ${'( '.repeat(200)}`, 'nested'],
    ]) {
      expect(await call(project, tool, text)).toMatchObject({
        stdout: expect.stringContaining('"deny"'),
        stderr: expect.stringContaining(limit),
      });
    }
  });
});
