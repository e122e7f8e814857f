#!/usr/bin/env node
import { createInterface } from 'node:readline/promises';
import { fileURLToPath } from 'node:url';
import { run } from './run.ts';

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [Y/n] `).catch(() => 'no');
  terminal.close();
  return /^(y|yes|)$/i.test(answer.trim());
}

run(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  runtime: fileURLToPath(new URL('../assets/runtime', import.meta.url)),
  out: (text) => process.stdout.write(`${text}\n`),
  err: (text) => process.stderr.write(`${text}\n`),
  confirm: process.stdin.isTTY ? confirm : undefined,
}).then((exitCode) => {
  process.exitCode = exitCode;
});
