import { parseArgs } from 'node:util';
import { type Host, hosts, type Scope } from '@pan/adapters';
import { PanError } from '@pan/store';

const HOST_FLAGS = hosts.map(({ name }) => `--${name}`);

export const USAGE = `Usage: pan-install [${HOST_FLAGS.join('] [')}] [options]

With no host named, it asks.

  --all             Install for every host
  --local           Install into this project (the default)
  --global          Install for all of your projects
  --config-dir DIR  Install globally, for a host that keeps its settings in DIR
  --cwd DIR         Find the project from DIR
  --uninstall       Remove what was installed, keeping any file that you edited
  --dry-run         Show the changes and make none
  --yes             Do not ask first
  --json            Print one JSON value, and do not ask
  --version         Show the version`;

export interface Options {
  hosts: Host[];
  scope: Scope;
  configDir: string | undefined;
  cwd: string;
  uninstall: boolean;
  dryRun: boolean;
  yes: boolean;
  json: boolean;
}

/** Each throws if the person gives up. */
export interface Questions {
  hosts(): Promise<Host[]>;
  scope(): Promise<Scope>;
  confirm(): Promise<boolean>;
}

const SWITCHES = [...hosts.map(({ name }) => name), 'all', 'local', 'global', 'uninstall', 'dry-run', 'json'];

type Flags = Record<string, unknown> & { 'config-dir'?: string; cwd?: string };

/** What the flags say and, if they name no host, what the person answers. */
export async function readOptions(args: string[], ask: Questions | undefined): Promise<Options> {
  const flags = parseFlags(args);
  const configDir = flags['config-dir'];
  const global = flags.global || configDir !== undefined;
  if (global && flags.local) throw badUsage('--local cannot be combined with --global or --config-dir.');
  if (configDir === '') throw badUsage('--config-dir is empty.');

  let chosen = hosts.filter(({ name }) => flags.all || flags[name]);
  let scope: Scope = global ? 'global' : 'local';
  if (chosen.length === 0) {
    if (!ask || flags.json || flags.yes) {
      throw new PanError('usage', 'No host was named.', { fix: `Choose from ${HOST_FLAGS.join(', ')} and --all.` });
    }
    chosen = await ask.hosts();
    if (!global && !flags.local) scope = await ask.scope();
  }
  if (configDir !== undefined && chosen.length > 1) throw badUsage('--config-dir is the folder of one host.');
  return {
    hosts: chosen,
    scope,
    configDir,
    cwd: flags.cwd ?? '.',
    uninstall: flags.uninstall === true,
    dryRun: flags['dry-run'] === true,
    yes: flags.yes === true,
    json: flags.json === true,
  };
}

function parseFlags(args: string[]): Flags {
  const switches = Object.fromEntries(SWITCHES.map((name) => [name, { type: 'boolean' as const }]));
  try {
    return parseArgs({
      args,
      options: {
        ...switches,
        yes: { type: 'boolean', short: 'y' },
        'config-dir': { type: 'string' },
        cwd: { type: 'string' },
      },
    }).values;
  } catch (error) {
    throw badUsage((error as Error).message);
  }
}

function badUsage(message: string): PanError {
  return new PanError('usage', message, { fix: 'Run pan-install --help for the options.' });
}
