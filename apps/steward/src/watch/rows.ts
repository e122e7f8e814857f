import { join } from 'node:path';
import { HOSTS } from '@pan/harness';
import { readText } from '@pan/store';
import { valid } from 'semver';
import * as z from 'zod';
import { parseYamlFile } from '../yaml-file.ts';

const FILE = 'apps/steward/watch.yaml';

const text = z.string().min(1);
const name = z.string().regex(/^(@[\w.-]+\/)?\w[\w.-]*$/, 'That is not the name of an npm package');
const page = z.url({ protocol: /^https?$/ });
const version = z.string().refine((given) => valid(given) !== null, 'Give a whole version, such as 2.0.0');

const predicate = z.discriminatedUnion('is', [
  z.strictObject({ is: z.literal('past-pin'), host: z.enum(HOSTS) }),
  z.strictObject({ is: z.literal('tagged'), package: name, tag: text.default('latest'), at_least: version }),
  z.strictObject({ is: z.literal('released'), package: name, version }),
  z.strictObject({ is: z.literal('mentioned'), url: page, words: text }),
  z.strictObject({ is: z.enum(['passing', 'failing']), scenario: text }),
]);
/** A row without a status, which is all that a model may propose. */
export const candidate = z.object({ id: text, why: text, when: predicate });
const row = z.strictObject({
  ...candidate.shape,
  status: z.enum(['watch', 'adopted', 'rejected']),
  notes: page.optional(),
});
const rows = z
  .array(row)
  .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'Two rows share an id')
  .default([]);

export type Predicate = z.infer<typeof predicate>;
export type Candidate = z.infer<typeof candidate>;
export type Row = z.infer<typeof row>;

/** A status is a person's word, so nothing here writes this file. */
export async function readRows(root: string): Promise<Row[]> {
  return parseYamlFile(FILE, await readText(join(root, FILE)), rows);
}
