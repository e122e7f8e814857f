import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/**
 * Runs the bundled CLI. Compiling it takes longer than most verbs do, so V8's compiled code is kept beside it: one
 * file for each first word, since V8 compiles only what runs. It holds code alone, never a result.
 */
export function launch(argv: string[]): void {
  const bundle = join(__dirname, 'main.cjs');
  const verb = argv.find((word) => /^[a-z-]{2,20}$/.test(word) && !word.startsWith('-')) ?? 'help';
  const cache = join(__dirname, '..', '.cache', `${verb}-${process.version}-${process.arch}`);
  const isFresh = (statSync(cache, { throwIfNoEntry: false })?.ctimeMs ?? 0) > statSync(bundle).ctimeMs;
  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(bundle, 'utf8')}\n})`;
  const script = new Script(source, { filename: bundle, cachedData: isFresh ? readFileSync(cache) : undefined });
  if (!isFresh) process.once('exit', (code) => code < 2 && save(cache, script));

  const loaded = { exports: {} as typeof import('../main.ts') };
  script.runInThisContext()(loaded, loaded.exports, createRequire(bundle), bundle, __dirname);
  loaded.exports.main(argv);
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
