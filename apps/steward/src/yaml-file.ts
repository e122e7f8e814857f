import { PanError } from '@pan/store';
import { parseDocument } from 'yaml';
import type { ZodType } from 'zod';

/** A file that people edit, as data of the given shape. */
export function parseYamlFile<T>(file: string, text: string | undefined, shape: ZodType<T>): T {
  const refuse = (problem: string): never => {
    throw new PanError('invalid_settings', `${file} ${problem}`, { fix: 'docs/steward.md has its form.', file });
  };
  const document = parseDocument((text ?? refuse('is missing.')).replace(/^\uFEFF/, ''));
  const [fault] = document.errors;
  if (fault) refuse(`is not YAML: ${fault.message}`);
  const { data, error } = shape.safeParse(document.toJS());
  const problems = error?.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  return data ?? refuse(`cannot be used. ${problems?.join('. ')}.`);
}
