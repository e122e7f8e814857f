import { PanError } from '@pan/store';
import { applyEdit, type Edited, rewriteOrCreate } from '../edits/change.ts';
import { withoutBom } from '../text/outline.ts';
import type { Planning } from '../tree/planning.ts';
import { type Config, parseConfig } from './config.ts';
import { isObject, parseObject } from './json.ts';
import { type Setting, SPELLINGS, settings } from './schema.ts';
import { spellingIn, suggestion, valueAt } from './spelling.ts';
import { nest, spliceJson } from './splice.ts';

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
      return (
        source.slice(0, source.length - text.length) + spliceJson(text, placeFor(raw, key, value).split('.'), value)
      );
    });
    return { steps, result: { updated: true, key, value } };
  });
}

/** A group of settings is never replaced by one value: it is switched by its `enabled`, if it is a switch at all. */
function placeFor(raw: Record<string, unknown>, key: string, value: unknown): string {
  const place = spellingIn(raw, key);
  const group = valueAt(raw, place);
  if (!isObject(group) || isObject(value) || Object.keys(group).length === 0) return place;
  if (typeof value === 'boolean' && (key === 'parallelization' || 'enabled' in group)) return `${place}.enabled`;
  // In a setting that takes one value, a group is the mistake that is being mended.
  if (settingFor(mainSpelling(key))) return place;
  throw new PanError('invalid_config', `${key} holds other settings, which this would remove.`, {
    fix: `Set one of them, as ${key}.${Object.keys(group)[0]}.`,
  });
}

function check(key: string, value: unknown, setting: Setting | undefined): void {
  checkChoice(key, value, setting);
  parseConfig(JSON.stringify(nest(key.split('.'), value)), 'config.json');
}

function checkChoice(what: string, value: unknown, setting: Setting | undefined): void {
  const choices = setting?.enum ?? setting?.examples;
  if (choices && !choices.includes(String(value))) {
    throw new PanError('invalid_config', `${what} must be one of ${choices.join(', ')}, not "${value}".`, {
      fix: suggestion(String(value), choices) ?? 'Give one of those.',
    });
  }
}

function mainSpelling(key: string): string {
  return Object.entries(SPELLINGS).find(([, spellings]) => spellings.includes(key))?.[0] ?? key;
}

function settingFor(key: string): Setting | undefined {
  const known = new Map(settings());
  const [, parent = '', name = ''] = /^(.*)\.([^.]+)$/.exec(key) ?? [];
  const { additionalProperties, propertyNames } = known.get(parent) ?? {};
  checkChoice(`A name under ${parent}`, name, propertyNames);
  return known.get(key) ?? additionalProperties;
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
