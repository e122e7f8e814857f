import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type ParseError, parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import type { Env, Host, Installation, Obstacle, Site } from './host.ts';
import { textAt } from './host-files.ts';
import { hostNamed, hosts } from './hosts.ts';
import { findInstallation, findProgram, PAN_FILES, placesFor, projectAround } from './installation.ts';

type Part = Obstacle['blocks'][number];

export interface Diagnosis {
  /** The host's program, if it is on the PATH. */
  program: string | undefined;
  /** Undefined if PAN is not installed for this host. */
  installation: Installation | undefined;
  loads: Record<Part, boolean>;
  obstacles: Obstacle[];
}

export type HostReport = { host: string; title: string } & Diagnosis;

const EVERYTHING: Part[] = ['agents', 'hooks', 'mcp'];

/** Examines every host, or the one named. `ok` says that some host has PAN, and that each such host will load all of it. */
export function diagnoseProject({ cwd, env, only }: { cwd: string; env: Env; only?: string | undefined }): {
  ok: boolean;
  hosts: HostReport[];
} {
  const where = { root: projectAround(cwd, hosts), env };
  const examined = only === undefined ? hosts : [hostNamed(only)];
  const reports = examined.map((host) => ({ host: host.name, title: host.title, ...diagnose(host, where) }));
  // A team may commit PAN for hosts that this person does not have.
  const inUse = reports.filter(({ program, installation }) => program && installation);
  return { ok: inUse.length > 0 && inUse.every(({ loads }) => Object.values(loads).every(Boolean)), hosts: reports };
}

/** Whether the host will load PAN in the project at `root`, going by the files that the host goes by. */
export function diagnose(host: Host, { root, env }: { root: string; env: Env }): Diagnosis {
  const program = findProgram(host, env);
  const whole = findInstallation(host, { root, env });
  const installation =
    whole ?? placesFor(host, { root, env }).find(({ folder }) => existsSync(join(folder, PAN_FILES.manifest)));
  if (!installation)
    return { program, installation, loads: { agents: false, hooks: false, mcp: false }, obstacles: [] };

  const site = { root, env, ...installation };
  const fix = `Run \`pan-install --${host.name} --${site.scope}\`.`;
  const obstacles = whole
    ? [...gapsIn(host, site, fix), ...host.obstacles(site), ...secondInstallation(host, site)]
    : [{ blocks: EVERYTHING, problem: "Some of PAN's agents or commands are missing.", fix }];
  if (!program) {
    obstacles.unshift({
      blocks: EVERYTHING,
      problem: `${host.name} is not on the PATH.`,
      fix: `Install ${host.title}.`,
    });
  }
  const loads = (part: Part): boolean => !obstacles.some(({ blocks }) => blocks.includes(part));
  return {
    program,
    installation,
    loads: { agents: loads('agents'), hooks: loads('hooks'), mcp: loads('mcp') },
    obstacles,
  };
}

function secondInstallation(host: Host, site: Site): Obstacle[] {
  const other = placesFor(host, site).find(({ folder }) => folder !== site.folder);
  if (!other || !existsSync(join(other.folder, PAN_FILES.runtime))) return [];
  const problem = `PAN is also installed in ${other.folder}, so each hook runs twice.`;
  return [
    { blocks: [], problem, fix: `To keep one, run \`pan-install --${host.name} --${other.scope} --uninstall\`.` },
  ];
}

function gapsIn({ layout }: Host, site: Site, fix: string): Obstacle[] {
  const gaps: Obstacle[] = [];
  if (!existsSync(join(site.folder, PAN_FILES.runtime))) {
    gaps.push({ blocks: EVERYTHING, problem: "PAN's runtime is missing, as it is in any fresh clone.", fix });
  }
  const registrations: [Part, file: string, launcher: string][] = [
    ['hooks', join(site.folder, layout.hooksFile), PAN_FILES.hookLauncher],
    ['mcp', layout.serversFile(site), PAN_FILES.launcher],
  ];
  for (const [part, file, launcher] of registrations) {
    const text = textAt(file);
    if (!parses(file, text)) gaps.push({ blocks: [part], problem: `${file} does not parse.`, fix: 'Correct it.' });
    else if (!text.replaceAll('\\\\', '/').includes(launcher)) {
      gaps.push({ blocks: [part], problem: `Nothing in ${file} runs ${launcher}.`, fix });
    }
  }
  return gaps;
}

function parses(file: string, text: string): boolean {
  const errors: ParseError[] = [];
  if (file.endsWith('.json')) parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  try {
    if (file.endsWith('.toml')) parseToml(text);
    return errors.length === 0;
  } catch {
    return false;
  }
}
