#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { run } from './run.ts';
import { terminal } from './terminal.ts';

const out = (text: string): unknown => process.stdout.write(`${text}\n`);
const err = (text: string): unknown => process.stderr.write(`${text}\n`);

// A failure to print never stops an install halfway, and a reader that leaves early, as `head` does, is no error.
process.stderr.on('error', () => {});
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code === 'EPIPE' || process.exitCode === 2) return;
  err(`The output could not be written (${message}).`);
  process.exitCode = 2;
});

const interrupt = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interrupt.abort());

// The copy of this program that a runtime carries installs that runtime.
const carried = new URL('../assets/runtime', import.meta.url);
const runtime = fileURLToPath(existsSync(carried) ? carried : new URL('..', import.meta.url));

const ask = process.stdin.isTTY ? terminal : undefined;
run(process.argv.slice(2), { cwd: '.', env: process.env, runtime, signal: interrupt.signal, out, err, ask }).then(
  (exitCode) => {
    process.exitCode ??= exitCode;
  },
);
