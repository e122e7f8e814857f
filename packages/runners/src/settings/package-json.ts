import { isDeepStrictEqual } from 'node:util';
import { parsePackage } from '../scripts/packages.ts';

const RUNNER_KEYS = ['jest', 'mocha', 'vitest', 'ava', 'tap', 'c8', 'nyc'];

export function packageSettings(from: string, into: string): string {
  const [old, current] = [parsePackage('', from), parsePackage('', into)];
  if (!old || !current) return into;
  const merged = structuredClone(current.json);
  const scripts = { ...current.scripts };
  for (const key of RUNNER_KEYS) assign(merged, key, old.json[key]);
  for (const name of testScripts(old.scripts)) assign(scripts, name, old.scripts[name]);
  if (!isDeepStrictEqual(scripts, { ...current.scripts })) merged.scripts = scripts;
  return isDeepStrictEqual(merged, current.json) ? into : `${JSON.stringify(merged, null, 2)}\n`;
}

/** The test scripts, all that they call, and the hooks of both. A project that had none keeps those it has gained. */
function testScripts(scripts: Record<string, string>): Set<string> {
  const names = Object.keys(scripts);
  const found = new Set(
    names.filter((name) => /^test(?:$|[:-])/.test(name) && !/no test specified/.test(scripts[name] ?? '')),
  );
  for (const name of found) {
    if (!(name in scripts)) continue;
    found.add(`pre${name}`).add(`post${name}`);
    const calls =
      scripts[name]?.match(/\b(?:p?npm|yarn|run-[sp]|npm-run-all2?|turbo|lerna|node --run)\b[^&|;]*/g) ?? [];
    for (const word of calls.flatMap((call) => call.split(/[\s"']+|(?<=^npm):/))) {
      const isCalled = (other: string): boolean =>
        other === word || (/.\*+$/.test(word) && other.startsWith(word.replace(/\*+$/, '')));
      for (const other of names.filter(isCalled)) found.add(other);
    }
  }
  return found;
}

function assign(target: Record<string, unknown>, key: string, value: unknown): void {
  if (value === undefined) delete target[key];
  else target[key] = value;
}
