// An entry of its own, since `pan next` needs this and nothing else of a host.
import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import * as claude from './claude/layout.ts';
import * as codex from './codex/layout.ts';
import * as copilot from './copilot/layout.ts';
import * as gemini from './gemini/layout.ts';
import type { Env, Host } from './host.ts';
import { PAN_FILES, placesFor } from './installation.ts';
import * as opencode from './opencode/layout.ts';

const HOSTS = [claude, codex, gemini, opencode, copilot];

/**
 * How to spell a command for whoever is asking. Each host runs the `program` of its own installation. Anyone else gets
 * the spelling of the first host that has one, in the project or else for the user.
 */
export function spellingFor({ root, env, program }: { root: string; env: Env; program: string }): Host['invocation'] {
  const installed = HOSTS.flatMap((host) => placesFor(host, { root, env }).map((place) => ({ ...place, host }))).filter(
    ({ folder }) => existsSync(join(folder, PAN_FILES.manifest)),
  );
  const chosen =
    installed.find(({ folder }) => program.startsWith(folder + sep)) ??
    installed.find(({ scope }) => scope === 'local') ??
    installed[0];
  return (chosen?.host ?? claude).invocation;
}
