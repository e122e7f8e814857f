import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { CODE, HEADER, TOTAL } from '../gates/shop.ts';
import { ask, codes } from './forms.ts';

const SYMPTOM = 'total throws TypeError: Cannot read properties of null at /home/a/src/cart.js:2:15';
const TESTS = `${HEADER}import { total } from '../src/cart.js';
test('no cart is free', () => assert.equal(total(null), 0));
test('a hole is free', () => assert.equal(total([null]), 0));
`;
const fixed = (cart) => ({ 'src/cart.js': TOTAL.replace('cart.reduce', `${cart}.reduce`) });

function fillIn(project, file, ...reproductions) {
  const text = project
    .read(file)
    .replace(
      /## Reproduction\n.*?(?=## Elim)/s,
      `## Reproduction\n\n${reproductions.map((one) => `- ${one}\n`).join('')}\n`,
    )
    .replace(/^root_cause:.*/m, 'root_cause: total takes\n  every line for an object')
    .replace(/^fix:.*/m, '**Fix:** skip what is null');
  project.write({ [file]: text });
}

test('a bug is resolved only when every reproduction has turned green, and is then found again', async () => {
  const project = createRepo(CODE);
  const { slug, file } = await ask(project, 'debug start', SYMPTOM, '--expected', 'Zero');
  expect((await ask(project, 'debug start', SYMPTOM)).slug).toBe(slug);
  expect((await ask(project, 'debug list')).sessions).toMatchObject([{ slug, status: 'investigating' }]);
  fillIn(
    project,
    file,
    'No cart — `test/null.test.js::no cart is free`',
    'A hole — `test/null.test.js::a hole is free`',
  );
  project.write({ 'test/null.test.js': TESTS, ...fixed('(cart ?? [])') });
  expect(codes(await ask(project, 'debug resolve', slug))).toEqual(['requirement_untested', 'tests_failed']);

  project.write(fixed('(cart ?? []).filter(Boolean)'));
  const resolved = await ask(project, 'debug resolve', slug);
  expect(resolved).toMatchObject({ ok: true, warnings: [], file: `.planning/debug/resolved/${slug}.md` });
  expect(project.read(resolved.file)).toMatch(/status: resolved\n.*signature: "total throw typeerror .*cart/s);
  expect((await ask(project, 'debug list')).sessions).toEqual([]);

  const again = 'TypeError: Cannot read properties of null at /srv/b/src/cart.js:91:3';
  expect((await ask(project, 'debug similar', again)).hypotheses).toMatchObject([
    { slug, root_cause: 'total takes every line for an object', fix: 'skip what is null' },
  ]);
  expect((await ask(project, 'debug similar', 'The total is printed in red')).hypotheses).toEqual([]);
  const next = await ask(project, 'debug start', again);
  expect((await ask(project, 'brief pan-debugger --about', next.slug)).text).toContain('Cause then: total takes');
});

test('a reproduction has to fail on the code as it stood, uncommitted work included', async () => {
  const project = createRepo({ ...CODE, ...fixed('(cart ?? [])') });
  project.write({ 'src/cart.js': TOTAL });
  const { slug, file } = await ask(project, 'debug start', SYMPTOM);
  const tests = TESTS.replace('[null]', '[]');
  project.write({ 'test/null.test.js': tests, ...fixed('(cart ?? [])') });
  fillIn(project, file, 'A hole — `test/null.test.js::a hole is free`');
  expect(codes(await ask(project, 'debug resolve', slug))).toEqual(['red_not_proven']);
  fillIn(project, file, 'No cart — `test/null.test.js::no cart is free`', 'none — it takes a live service');
  expect(codes(await ask(project, 'debug resolve', slug))).toEqual(['requirement_untested']);
  expect(await ask(project, 'debug resolve', slug, '--accept', file)).toMatchObject({ ok: true });
});

test("a session's file has to bear out its status", async () => {
  const project = createRepo(CODE);
  const { slug, file } = await ask(project, 'debug start', SYMPTOM, '--diagnose');
  const check = async (status) => {
    project.write({ [file]: project.read(file).replace(/^status: .*/m, `status: ${status}`) });
    return (await ask(project, 'debug check', slug)).reasons.map(({ message }) => message).join(' ');
  };
  expect(await check('investigating')).toBe('');
  expect(await check('diagnosed')).toMatch(/no reproduction.*no root cause\.$/);
  expect(await check('done')).toContain('not a status');
  expect((await ask(project, 'debug check ../../package')).error.code).toBe('unknown_session');
});
