// What hooks write down for later, where git does not see it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asideFolder, locate } from '@pan/workflow/guard';
import type { HookProcess } from './events.ts';

type Env = HookProcess['env'];

const KEPT_LINES = 200;

/** Returns the text that it logs. Outside a planned project, nothing is logged. */
export function logFaults(cwd: string, env: Env, hook: string, faults: unknown[]): string | undefined {
  // A syntax error quotes the payload, which may hold a secret.
  const causes = faults.map((fault) => (fault instanceof SyntaxError ? 'The payload is not JSON.' : String(fault)));
  const line = `pan-hook ${hook} skipped what it could not read: ${[...new Set(causes)].join(' ').replace(/\s+/g, ' ')}`;
  try {
    const project = locate(cwd);
    if (!project) return undefined;
    append(join(asideFolder(project.root, env), 'hook.log'), `${new Date().toISOString()} ${line}`);
  } catch {
    // The host still gets the line on stderr.
  }
  return `${line}\n`;
}

/** Throws if it cannot take note, so that nothing is ever the first time twice. */
export function isFirstTime(root: string, env: Env, what: unknown): boolean {
  const [file, line] = [join(asideFolder(root, env), 'stops.jsonl'), JSON.stringify(what)];
  if (linesOf(file).includes(line)) return false;
  append(file, line);
  return true;
}

function linesOf(file: string): string[] {
  return existsSync(file) ? readFileSync(file, 'utf8').trimEnd().split('\n') : [];
}

function append(file: string, line: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${[...linesOf(file), line].slice(-KEPT_LINES).join('\n')}\n`);
}
