import { PanError } from '@pan/store';
import { isNode, LineCounter, parseDocument } from 'yaml';
import type { ZodType } from 'zod';

const LARGEST_KB = 256;
const PROBLEMS_SHOWN = 5;

/** A file that people edit, as data of the given shape. */
export function parseYamlFile<T>(file: string, text: string | undefined, shape: ZodType<T>): T {
  const unfit = (problem: string): PanError =>
    new PanError('invalid_settings', `${file} ${problem}`, { fix: 'docs/steward.md has its form.', file });
  if (text === undefined) throw unfit('is missing.');
  if (Buffer.byteLength(text) > LARGEST_KB * 1024) throw unfit(`is over ${LARGEST_KB} KB.`);

  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), {
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
  });
  const lineOf = (offset: number): string => `line ${lineCounter.linePos(offset).line}`;
  const [fault] = document.errors;
  if (fault) throw unfit(`is not YAML, at ${lineOf(fault.pos[0])}: ${fault.message}.`);
  let value: unknown;
  try {
    value = document.toJS();
  } catch (error) {
    // An alias that leads nowhere, or to too much.
    throw unfit(`is not YAML: ${(error as Error).message}.`);
  }

  const { data, error } = shape.safeParse(value ?? undefined);
  if (!error) return data;
  const problems = error.issues.slice(0, PROBLEMS_SHOWN).map(({ path, message }) => {
    const node = [path, path.slice(0, -1)].map((keys) => document.getIn(keys, true)).find(isNode);
    const place = [path.join('.'), node?.range && `(${lineOf(node.range[0])})`].filter(Boolean).join(' ');
    return [place, message].filter(Boolean).join(': ');
  });
  throw unfit(`cannot be used. ${problems.join('. ')}.`);
}
