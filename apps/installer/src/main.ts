#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { run } from './run.ts';
import { terminal } from './terminal.ts';

// A reader that leaves early, as `head` does, must not stop an install halfway.
process.stdout.on('error', () => {});

// The copy of this program that a runtime carries installs that runtime.
const carried = new URL('../assets/runtime', import.meta.url);
const runtime = fileURLToPath(existsSync(carried) ? carried : new URL('..', import.meta.url));

run(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  runtime,
  out: (text) => process.stdout.write(`${text}\n`),
  err: (text) => process.stderr.write(`${text}\n`),
  ask: process.stdin.isTTY ? terminal : undefined,
}).then((exitCode) => {
  process.exitCode = exitCode;
});
