#!/usr/bin/env node
// The host starts this for every shell command, so it loads no streams and nothing of the CLI.
import { readFileSync, writeSync } from 'node:fs';
import { runHook } from './run.ts';

const { stdout, stderr, exitCode } = runHook(process.argv.slice(2), () => readFileSync(0, 'utf8'));
if (stdout) writeSync(1, stdout);
if (stderr) writeSync(2, stderr);
process.exitCode = exitCode;
