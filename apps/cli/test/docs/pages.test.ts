import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { callsIn } from '@pan/prompts/lint';
import { expect, test } from 'vitest';
import { faultInCall } from '../prompts/calls.ts';
import { DOCS, PAGES, ROOT, read } from './reader.ts';

const linksIn = (page) =>
  [
    ...read(page)
      .replace(/^```.*?^```/gms, '')
      .matchAll(/\[([^\]]+)\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g),
  ].map(([, text, path, anchor]) => ({ text, file: path ? join(dirname(page), path) : page, anchor }));

test.each(PAGES.filter((page) => page !== 'docs/cli.md'))('each call of pan in %s parses', (page) => {
  const calls = callsIn(read(page)).map((call) => call.replace(/ +#.*/, ''));
  expect(calls.flatMap((call) => (faultInCall(call) ? `${call}: ${faultInCall(call)}` : []))).toEqual([]);
});

test.each(PAGES)('each link in %s leads somewhere', (page) => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/^#+ |[^\w\s-]/g, '')
      .replaceAll(' ', '-');
  const isThere = ({ file, anchor }) =>
    existsSync(join(ROOT, file)) &&
    (!anchor ||
      read(file)
        .match(/^#+ .*/gm)
        .map(anchorOf)
        .includes(anchor));
  expect(linksIn(page).filter((link) => !isThere(link))).toEqual([]);
});

test('the README lists every page', () => {
  expect(linksIn('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(DOCS.map((page) => join(page))));
});

test('each guarantee names a test that exists', () => {
  const shown = linksIn('docs/trust.md').filter(({ file }) => file.endsWith('.test.ts'));
  expect(shown.length).toBeGreaterThan(20);
  expect(shown.filter(({ text, file }) => !read(file).includes(text))).toEqual([]);
});
