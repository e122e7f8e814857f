import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

const uncached = new Map<string, Script>();
const loaded = new Map<string, { exports: unknown }>();

export function launch(argv: string[]): void {
  const verb = argv.find((word) => /^[a-z][a-z-]{1,20}$/.test(word)) ?? 'help';
  (loadBundle('./main.cjs', verb) as typeof import('../main.ts')).main(argv);
}

export function loadBundle(name: string, verb: string): unknown {
  process.once('exit', (code) => {
    // A mistyped verb earns no cache.
    if (code < 2) for (const [cache, script] of uncached) save(cache, script);
  });
  return load(name, verb);
}

/**
 * `require` for the CLI's own bundles. Compiling them takes longer than most verbs do, so V8's compiled code is kept
 * beside them, for each verb, since V8 compiles only what runs. That holds code alone, never a result.
 */
function load(name: string, verb: string): unknown {
  if (!name.startsWith('./')) return require(name);
  const known = loaded.get(name);
  if (known) return known.exports;

  const file = join(__dirname, name);
  const cache = join(__dirname, '..', '.cache', `${process.version}-${process.arch}`, verb, name);
  const isFresh = (statSync(cache, { throwIfNoEntry: false })?.ctimeMs ?? 0) > statSync(file).ctimeMs;
  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(file)}\n})`;
  const script = new Script(source, { filename: file, cachedData: isFresh ? readFileSync(cache) : undefined });
  if (!isFresh) uncached.set(cache, script);

  const bundle = { exports: {} };
  loaded.set(name, bundle);
  script.runInThisContext()(bundle, bundle.exports, (other: string) => load(other, verb), file, __dirname);
  return bundle.exports;
}

function save(cache: string, script: Script): void {
  try {
    mkdirSync(dirname(cache), { recursive: true });
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // A read-only installation only starts a little slower.
  }
}
