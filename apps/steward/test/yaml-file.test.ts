import { PanError } from '@pan/store';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { parseYamlFile } from '../src/yaml-file.ts';

const shape = z.array(z.strictObject({ id: z.string() }));
const parse = (text) => parseYamlFile('rows.yaml', text, shape);

test.each([
  ['a wrong value', '- id: a\n- id: 7\n', /1\.id \(line 2\)/],
  ['a missing key', '- id: a\n\n- {}\n', /1\.id \(line 3\)/],
  ['a tab', '- id: a\n\tb: c\n', /not YAML, at line/],
  ['an alias to nothing', '- *gone\n', /not YAML.*gone/],
  ['deep nesting', '['.repeat(20_000), /not YAML/],
  ['a large file', '#'.repeat(300_000), /over 256 KB/],
])('%s is refused by name', (_, text, message) => expect(() => parse(text)).toThrow(message));

test.each(['\r\n', '\r'])('lines may end in %j', (end) =>
  expect(parse(['\uFEFF# Rows', '- id: a', ''].join(end))).toEqual([{ id: 'a' }]),
);

test('any text is either rows or a typed error', () => {
  const pieces = fc.constantFrom(
    '- ',
    'id: ',
    'a',
    '\n',
    '\r\n',
    '  ',
    '\t',
    '[',
    '{',
    '}',
    '&a ',
    '*a',
    '"',
    '!!',
    '? ',
  );
  const property = fc.property(fc.array(pieces), (text) => {
    let rows = [];
    try {
      rows = parse(text.join(''));
    } catch (error) {
      expect(error).toBeInstanceOf(PanError);
    }
    for (const row of rows) expect(row).toEqual({ id: expect.any(String) });
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) });
});
