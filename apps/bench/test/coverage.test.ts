import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EVENTS } from '../../cli/src/hook/events.ts';
import { verbs } from '../../cli/src/verbs/index.ts';
import { CASES } from '../src/cases/index.ts';

const lines = CASES.map(({ line }) => `${line} `);

test('every verb has a case in apps/bench/src/cases, and every case a verb', () => {
  const longestFirst = verbs.map(({ name }) => name).sort((a, b) => b.length - a.length);
  const called = lines
    .filter((line) => line.startsWith('pan '))
    .map((line) => longestFirst.find((name) => line.startsWith(`pan ${name} `)) ?? line);
  expect(new Set(called)).toEqual(new Set(longestFirst));
});

test('every hook event has a case', () => {
  expect(new Set(lines.flatMap((line) => /^pan-hook (\S+)/.exec(line)?.[1] ?? []))).toEqual(new Set(EVENTS.keys()));
});

test('every published library has a case', () => {
  const packages = new URL('../../../packages/', import.meta.url);
  const names = readdirSync(packages).map(
    (folder) => JSON.parse(readFileSync(new URL(`${folder}/package.json`, packages), 'utf8')).name,
  );
  expect(new Set(lines.flatMap((line) => /^library '(@pan\/[\w-]+)/.exec(line)?.[1] ?? []))).toEqual(new Set(names));
});

test('no two cases have one name', () => {
  const names = CASES.map(({ name }) => name);
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});
