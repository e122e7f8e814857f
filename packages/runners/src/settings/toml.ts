import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';

type Table = Record<string, unknown>;

const TARGET_KEYS = ['test', 'doctest', 'harness'];

export function pyprojectSettings(from: string, into: string): string {
  return mergeToml(from, into, (old, merged) => {
    for (const tool of ['pytest', 'coverage', 'tox']) copyKey(old, merged, ['tool', tool]);
  });
}

export function cargoSettings(from: string, into: string): string {
  return mergeToml(from, into, (old, merged) => {
    const keys = [['package', 'autotests'], ['workspace', 'default-members'], ['profile', 'test'], ['test']];
    for (const key of [...keys, ...TARGET_KEYS.map((name) => ['lib', name])]) copyKey(old, merged, key);
    for (const binary of tablesIn(merged.bin)) {
      const before = tablesIn(old.bin).find(({ name }) => name === binary.name);
      if (before) for (const name of TARGET_KEYS) copyKey(before, binary, [name]);
    }
  });
}

/** `[target]` can name a program that runs in place of every test binary. */
export function cargoConfigSettings(from: string, into: string): string {
  return mergeToml(from, into, (old, merged) => {
    for (const target of Object.keys({ ...asTable(old.target), ...asTable(merged.target) }))
      copyKey(old, merged, ['target', target, 'runner']);
  });
}

function mergeToml(from: string, into: string, merge: (old: Table, merged: Table) => void): string {
  const [old, current, merged] = [from, into, into].map(parseOrNothing);
  if (!old || !merged) return into;
  merge(old, merged);
  return isDeepStrictEqual(merged, current) ? into : stringify(merged, { numbersAsFloat: true });
}

function parseOrNothing(text: string): Table | undefined {
  try {
    return parse(text, { integersAsBigInt: true });
  } catch {
    return undefined;
  }
}

function asTable(value: unknown): Table | undefined {
  return typeof value === 'object' && !Array.isArray(value) ? (value as Table) : undefined;
}

function tablesIn(value: unknown): Table[] {
  return Array.isArray(value) ? value.filter(asTable) : [];
}

function copyKey(from: Table | undefined, into: Table, [key = '', ...rest]: string[]): void {
  if (rest.length === 0) {
    if (from?.[key] === undefined) delete into[key];
    else into[key] = from[key];
    return;
  }
  const inner = asTable(into[key]) ?? {};
  copyKey(asTable(from?.[key]), inner, rest);
  if (Object.keys(inner).length > 0) into[key] = inner;
}
