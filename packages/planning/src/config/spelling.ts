import { libraries } from '../libraries.ts';
import { isObject } from './json.ts';
import { SPELLINGS, settings } from './schema.ts';

const folded = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

export function valueAt(root: unknown, key: string): unknown {
  return key
    .split('.')
    .reduce((value, name) => (isObject(value) && Object.hasOwn(value, name) ? value[name] : undefined), root);
}

/** The key under which this file holds a setting: another tool's name for it, or its own in another letter case. */
export function spellingIn(raw: Record<string, unknown>, key: string): string {
  const spellings = Object.values(SPELLINGS).find((known) => known.includes(key));
  return spellings?.find((spelling) => typeof (valueAt(raw, spelling) ?? {}) !== 'object') ?? asTyped(raw, key);
}

function asTyped(raw: Record<string, unknown>, key: string): string {
  let group: unknown = raw;
  const names = key.split('.').map((name) => {
    const known = isObject(group) && !Object.hasOwn(group, name) ? Object.keys(group) : [];
    const typed = known.find((other) => folded(other) === folded(name)) ?? name;
    group = valueAt(group, typed);
    return typed;
  });
  return names.join('.');
}

/** Keys that are a slip away from a setting which the file does not hold. Any other may be another tool's. */
export function misspeltKeys(raw: Record<string, unknown>): { key: string; fix: string }[] {
  const spellings = settings().map(([name]) => [name, spellingIn(raw, name)] as const);
  const known = new Set([...spellings.flat(), ...Object.values(SPELLINGS).flat()]);
  const unset = spellings.filter(([, typed]) => valueAt(raw, typed) === undefined).map(([name]) => name);
  return Object.entries(raw)
    .flatMap(([key, value]) => (isObject(value) ? Object.keys(value).map((name) => `${key}.${name}`) : key))
    .flatMap((key) => {
      const fix = known.has(key) ? undefined : suggestion(key, unset, key.length < 8 ? 1 : 2);
      return fix ? { key, fix } : [];
    });
}

export function suggestion(
  typed: string,
  known: readonly string[],
  slips = Math.max(2, typed.length / 4),
): string | undefined {
  const { closest, distance } = libraries.levenshtein();
  const nearest = closest(typed.toLowerCase(), known);
  return nearest && distance(typed.toLowerCase(), nearest) <= slips ? `Did you mean ${nearest}?` : undefined;
}
