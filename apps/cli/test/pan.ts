import { run } from '../src/run.ts';

/** Runs a command line in this process. */
export async function pan(cwd, args, { env = {}, signal = new AbortController().signal } = {}) {
  const out = [];
  const err = [];
  const terminal = { cwd, env, color: false, signal, out: (text) => out.push(text), err: (text) => err.push(text) };
  const exitCode = await run(args, terminal);
  return { exitCode, stdout: out.join('\n'), stderr: err.join('\n') };
}

/** The same as `pan-tools`, with its output parsed. */
export async function panJson(cwd, args, options) {
  const { exitCode, stdout } = await pan(cwd, ['--json', ...args], options);
  return { exitCode, json: JSON.parse(stdout) };
}
