import { expect, test } from 'vitest';
import { removeBroken } from '../../src/syntax/index.ts';

async function remove(path, lines, breakage) {
  const { text, removed } = await removeBroken(path, lines.join('\n'), breakage);
  return {
    lines: text.split('\n').map((line) => line.trim().replace(/\s+/g, ' ')),
    removed: removed.map(({ titles }) => titles.join(' > ')),
  };
}

test('removes the users of a missing export, through helpers, with their imports and emptied groups', async () => {
  const lines = [
    `import { add, gone as old, sub } from './a.js';`,
    `import fs from 'node:fs';`,
    'const viaHelper = () => old(fs);',
    `describe('group', () => {`,
    `  it('uses it', () => viaHelper(sub));`,
    '});',
    `it('stays', () => add());`,
  ];
  expect(await remove('a.test.js', lines, { names: ['gone'] })).toEqual({
    lines: [`import { add } from './a.js';`, '', '', '', '', '', lines[6]],
    removed: ['group > uses it'],
  });
});

test('removes the tests whose set-up is broken', async () => {
  const lines = [
    `describe('a', () => {`,
    'beforeEach(() => gone());',
    `it('x', () => {});`,
    '});',
    `it('y', () => {});`,
  ];
  expect((await remove('a.test.js', lines, { names: ['gone'] })).removed).toEqual(['a > x']);
});

test('Python keeps a class valid', async () => {
  const lines = [
    'from a import gone, add',
    'class TestA:',
    '    @mark',
    '    def test_a(self): gone()',
    'def test_b(): add()',
  ];
  expect(await remove('test_a.py', lines, { lines: [1], names: ['gone'] })).toEqual({
    lines: ['from a import add', 'class TestA:', 'pass', '', lines[4]],
    removed: ['TestA > test_a'],
  });
});

test('Go loses the imports that would no longer compile', async () => {
  const lines = [
    'package a',
    'import (',
    '"fmt"',
    '"testing"',
    ')',
    'func show() { fmt.Print(Gone()) }',
    'func TestA(t *testing.T) { show() }',
    'func TestB(t *testing.T) {}',
  ];
  expect(await remove('a_test.go', lines, { lines: [6] })).toEqual({
    lines: ['package a', 'import (', '', '"testing"', ')', '', '', lines[7]],
    removed: ['TestA'],
  });
});

test('Rust keeps the source beside its tests', async () => {
  const lines = [
    'pub fn add() { gone() }',
    '#[cfg(test)]',
    'mod tests {',
    'use super::{add, gone};',
    '#[test]',
    'fn a() { assert!(gone()); }',
    '#[test] fn b() { add() }',
    '}',
  ];
  expect(await remove('src/lib.rs', lines, { names: ['gone'] })).toEqual({
    lines: [expect.stringContaining(lines[0]), lines[1], lines[2], 'use super::{add};', '', '', lines[6], '}'],
    removed: ['tests > a'],
  });
});

test('Java', async () => {
  const lines = [
    'import a.Gone;',
    'class ATest {',
    'Gone field = null;',
    '@Test void a() { field.x(); }',
    '@Test void b() {}',
    '}',
  ];
  expect(await remove('ATest.java', lines, { lines: [1] })).toEqual({
    lines: ['', lines[1], '', '', lines[4], '}'],
    removed: ['ATest > a'],
  });
});
