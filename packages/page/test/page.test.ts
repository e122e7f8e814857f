import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { bar, details, fields, html, link, md, mdTable, page, table } from '../src/index.ts';

const render = (source) =>
  micromark(String(source), { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const tagsIn = (markup) => [...new Set([...markup.matchAll(/<(\w+|!)/g)].map(([, tag]) => tag))];
const textOf = (markup) =>
  markup
    .replace(/<.*?>/g, '')
    .replace(/&(lt|gt|quot|amp);/g, (_, name) => ({ lt: '<', gt: '>', quot: '"', amp: '&' })[name])
    .trim();

test('text is escaped once, in content and in attributes, however deep it is nested', () => {
  const inner = html`<i title="${'"a\''}">${['<b>', 0, false, null, undefined, ['&']]}</i>`;
  expect(String(html`<p>${inner}</p>`)).toBe('<p><i title="&#34;a&#39;">&#60;b&#62;0&#38;</i></p>');
});

test('an object that only looks like markup is text', () => {
  expect(String(html`${{ toString: () => '<b>' }}`)).toBe('&#60;b&#62;');
});

test('characters that hide or reorder text are shown', () => {
  expect(String(html`${'a\u202Eb\u001b[0m\r\nc'}`)).toBe('a\uFFFDb\uFFFD[0m\nc');
});

test('a page holds its styles, and loads and runs nothing', () => {
  const text = page({ title: '</title><script>', body: table([{}], [{ title: '<img>', cell: () => '<a>' }]) });
  expect(text).toContain('prefers-color-scheme: dark');
  expect(text).toContain("default-src 'none'");
  expect(text).not.toMatch(/<(script|img|a|link)\b|url\(|@import|https?:/);
});

test('a link finds the card of its name, and empty parts leave nothing', () => {
  expect(String(link('Phase 2.1'))).toContain('href="#phase-2.1"');
  expect(String(details('s', 'b', { name: 'Phase 2.1' }))).toContain('<div id="phase-2.1">b');
  expect(String(fields({ Gone: [false, table([], [])], Zero: 0 }))).toBe(
    '<dl class="fields"><dt>Zero</dt><dd>0</dd></dl>',
  );
  expect([Number.NaN, 7].map((share) => /width:(.*?)%/.exec(bar(share))[1])).toEqual(['0.0', '100.0']);
});

const PIECES = [
  ...['@team', '#12', 'GH-3', 'https://example.com', 'www.example.com', 'a@example.com', ':tada:', '![a](b)', '[a]: b'],
  ...[
    '<img src=x>',
    '<!--',
    '&amp;',
    '[^1]',
    '[ ]',
    '1.',
    '2)',
    '---',
    '```',
    '`',
    '|',
    '\\',
    '*',
    '_',
    '~~',
    '$',
    '#',
  ],
  ...['>', '-', '+', '=', '!', '(', ')', ' ', ' ', '\n\n', '    ', 'word'],
];

test('in Markdown any text reads as it was written, and nothing in it comes alive', () => {
  let seed = 1;
  const pick = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return PIECES[seed % PIECES.length];
  };
  for (let round = 0; round < 400; round++) {
    const text = Array.from({ length: 1 + (round % 6) }, pick).join('');
    for (const source of [md`${text}`, md`- ${text}`, mdTable([''], [[text]])]) {
      const markup = render(source);
      const allowed = ['p', 'code', 'ul', 'li', 'table', 'thead', 'tbody', 'tr', 'th', 'td'];
      expect(allowed, text).toEqual(expect.arrayContaining(tagsIn(markup)));
      expect(textOf(markup), String(source)).toBe(text.replace(/\s+/g, ' ').trim());
      expect(markup.replace(/<code>.*?<\/code>/g, ''), text).not.toMatch(/@|#\d|GH-\d|:tada:/);
    }
  }
});
