import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createFolder } from '@pan/fixtures';
import { callsIn } from '@pan/prompts/lint';
import { expect, test } from 'vitest';
import { faultInCall } from '../prompts/calls.ts';

const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const DOCS = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const PAGES = ['README.md', ...DOCS];

const linksIn = (page) =>
  [
    ...read(page)
      .replace(/^```.*?^```/gms, '')
      .matchAll(/\[([^\]]+)\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g),
  ].map(([, text, path, anchor]) => ({ text, file: path ? join(dirname(page), path) : page, anchor }));
const blocksIn = (page, language) => read(page).match(new RegExp(`(?<=^\`\`\`${language}\\n).*?(?=^\`\`\`$)`, 'gms'));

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

test('the first steps run as they are written, and print what is shown', () => {
  const home = createFolder({ '.gitconfig': '[user]\nname = Reader\nemail = reader@example.com\n', 'bin/.keep': '' });
  for (const [name, file] of Object.entries(JSON.parse(read('package.json')).bin)) {
    symlinkSync(join(ROOT, file), home.path(`bin/${name}`));
  }
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', blocksIn('docs/getting-started.md', 'sh').join('')], {
    cwd: home.root,
    env: { HOME: home.root, PATH: home.path('bin') + delimiter + process.env.PATH },
    encoding: 'utf8',
  });
  expect(status, stdout + stderr).toBe(0);
  for (const shown of [...blocksIn('docs/getting-started.md', 'text'), 'refused\n']) expect(stdout).toContain(shown);
});
