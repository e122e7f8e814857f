import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { Script } from 'node:vm';

/** Up to this size, all of a bundle's code is kept. Of a larger one, only what its first use ran. */
const SMALL_BUNDLE = 32_000;

const uncached: { cache: string; script: Script; source: string; filename: string }[] = [];
const loaded = new Map<string, { exports: unknown }>();

export function launch(argv: string[]): void {
  (loadBundle('./main.cjs', argv) as typeof import('../main.ts')).main(argv);
}

/**
 * `require` for the CLI's own bundles. Compiling them takes longer than most verbs do, so V8's compiled code is kept
 * beside them, for each verb or event in `argv`. That holds code alone, never a result.
 */
export function loadBundle(name: string, argv: string[]): unknown {
  const use = argv.find((word) => /^[a-z][a-z-]{1,20}$/.test(word)) ?? 'help';
  process.once('exit', (code) => {
    // A mistyped verb earns no cache.
    if (code < 2) uncached.forEach(save);
  });
  return load(name, join(__dirname, '..', '.cache', `${process.version}-${process.arch}`, use));
}

function load(name: string, caches: string): unknown {
  if (!name.startsWith('./')) return process.getBuiltinModule(name) ?? require(name);
  const known = loaded.get(name);
  if (known) return known.exports;

  const [filename, cache] = [__dirname + sep + name.slice(2), caches + sep + name.slice(2)];
  const isFresh = (statSync(cache, { throwIfNoEntry: false })?.ctimeMs ?? 0) > statSync(filename).ctimeMs;
  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData: isFresh ? readFileSync(cache) : undefined });
  if (!isFresh || script.cachedDataRejected) uncached.push({ cache, script, source, filename });

  const bundle = { exports: {} };
  loaded.set(name, bundle);
  script.runInThisContext()(bundle, bundle.exports, (other: string) => load(other, caches), filename, __dirname);
  return bundle.exports;
}

function save({ cache, script, source, filename }: (typeof uncached)[number]): void {
  try {
    mkdirSync(dirname(cache), { recursive: true });
    const compiled = source.length > SMALL_BUNDLE ? script : compileWhole(source, filename);
    writeFileSync(`${cache}.${process.pid}`, compiled.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // A read-only installation only starts a little slower.
  }
}

function compileWhole(source: string, filename: string): Script {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  // With the same offset, V8 would hand back the script that it has compiled already.
  const script = new Script(source, { filename, columnOffset: 1 });
  setFlagsFromString('--lazy');
  return script;
}
