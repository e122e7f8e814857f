#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { run } from './run.ts';
import { terminal } from './terminal.ts';

// A reader that leaves early, as `head` does, must not stop an install halfway.
process.stdout.on('error', () => {});

run(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  runtime: fileURLToPath(new URL('../assets/runtime', import.meta.url)),
  out: (text) => process.stdout.write(`${text}\n`),
  err: (text) => process.stderr.write(`${text}\n`),
  ask: process.stdin.isTTY ? terminal : undefined,
}).then((exitCode) => {
  process.exitCode = exitCode;
});
