import { PanError } from '@pan/store';
import { closest, distance } from 'fastest-levenshtein';
import { applyEdit, type Edited, rewriteOrCreate } from '../edits/change.ts';
import { libraries } from '../libraries.ts';
import { withoutBom } from '../text/outline.ts';
import type { Planning } from '../tree/planning.ts';
import { type Config, parseConfig, parseObject, spellingIn, valueAt } from './config.ts';
import { type Setting, SPELLINGS, settings } from './schema.ts';

/** A setting's value, its default, or whatever else the file holds under that key. */
export function configValue({ raw, ...resolved }: Config, key: string): unknown {
  return valueAt(resolved, mainSpelling(key)) ?? valueAt(raw, key);
}

/** Sets one key, where the file already keeps it, and changes no other byte. */
export function setConfig(
  planning: Planning,
  key: string,
  typed: string,
): Promise<Edited<{ updated: true; key: string; value: unknown }>> {
  const setting = settingFor(mainSpelling(key));
  const value = setting?.type === 'string' ? typed : scalar(typed);
  return applyEdit(planning, () => {
    const steps = rewriteOrCreate(planning, 'config', '{\n}\n', (source, file) => {
      const text = withoutBom(source);
      const raw = parseObject(text, file);
      if (!setting && valueAt(raw, key) === undefined) throw unknownKey(key);
      // Checked alone, so that a file with two bad values can be mended one at a time.
      check(key, value, setting);
      return source.slice(0, source.length - text.length) + splice(text, spellingIn(raw, key), value, file);
    });
    return { steps, result: { updated: true, key, value } };
  });
}

function splice(text: string, key: string, value: unknown, file: string): string {
  const { applyEdits, modify } = libraries.jsonc();
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const raw = parseObject(text, file);
  const path = key.split('.');
  const parent = path.length > 1 ? valueAt(raw, path.slice(0, -1).join('.')) : raw;
  if (parent !== undefined && (typeof parent !== 'object' || parent === null || Array.isArray(parent))) {
    throw new PanError('invalid_config', `${file}: ${path[0]} must be an object.`, { fix: 'Remove that key.', file });
  }
  const isNew = valueAt(raw, key) === undefined && text.trim().includes('\n');
  const formattingOptions = isNew
    ? { insertSpaces: indent !== '\t', tabSize: indent.length, keepLines: false }
    : undefined;
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

function check(key: string, value: unknown, setting: Setting | undefined): void {
  const alone = key.split('.').reduceRight((inner, name) => ({ [name]: inner }), value);
  try {
    parseConfig(JSON.stringify(alone), 'config.json');
  } catch (cause) {
    const hint = setting?.enum && suggestion(String(value), setting.enum);
    throw new PanError('invalid_config', (cause as Error).message, {
      fix: hint ?? 'Give a value of that kind.',
      cause,
    });
  }
}

function mainSpelling(key: string): string {
  return Object.entries(SPELLINGS).find(([, spellings]) => spellings.includes(key))?.[0] ?? key;
}

function settingFor(key: string): Setting | undefined {
  const known = new Map(settings());
  return known.get(key) ?? known.get(key.replace(/\.[^.]+$/, ''))?.additionalProperties;
}

function scalar(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

function unknownKey(key: string): PanError {
  const known = settings().map(([name]) => name);
  const misplaced = known.find((name) => name.endsWith(`.${key}`));
  return new PanError('unknown_setting', `"${key}" is not a setting.`, {
    fix: suggestion(misplaced ?? key, known) ?? `The settings are ${known.join(', ')}.`,
  });
}

function suggestion(typed: string, known: readonly string[]): string | undefined {
  const nearest = closest(typed.toLowerCase(), known);
  return distance(typed.toLowerCase(), nearest) <= Math.max(2, typed.length / 4)
    ? `Did you mean ${nearest}?`
    : undefined;
}
