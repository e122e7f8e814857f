import { parseArgs } from 'node:util';
import { type Host, hosts, type Scope } from '@pan/adapters';
import { PanError } from '@pan/store';

export const USAGE = `Usage: pan-install --claude [options]

  --local           Install into this project (the default)
  --global          Install for all of your projects
  --config-dir DIR  Install globally, for a host that keeps its settings in DIR
  --cwd DIR         Find the project from DIR
  --uninstall       Remove what was installed, keeping any file that you edited
  --dry-run         Show the changes and make none
  --yes             Do not ask first
  --json            Print one JSON value, and do not ask`;

export interface Options {
  host: Host;
  scope: Scope;
  configDir: string | undefined;
  cwd: string;
  uninstall: boolean;
  dryRun: boolean;
  yes: boolean;
  json: boolean;
}

const HOST_FLAGS = ['claude', 'codex', 'gemini', 'opencode', 'copilot', 'all'];
const SWITCHES = [...HOST_FLAGS, 'local', 'global', 'uninstall', 'dry-run', 'json'];

type Flags = Record<string, unknown> & { 'config-dir'?: string; cwd?: string };

export function parseOptions(args: string[]): Options {
  const flags = parseFlags(args);
  const global = flags.global || flags['config-dir'] !== undefined;
  if (global && flags.local) throw badUsage('--local cannot be combined with --global or --config-dir.');
  if (flags['config-dir'] === '') throw badUsage('--config-dir is empty.');
  return {
    host: chosenHost(flags),
    scope: global ? 'global' : 'local',
    configDir: flags['config-dir'],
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

function chosenHost(flags: Flags): Host {
  const fix = `Choose from ${hosts.map(({ name }) => `--${name}`).join(', ')}.`;
  const unsupported = HOST_FLAGS.find((flag) => flags[flag] && !hosts.some(({ name }) => name === flag));
  if (unsupported) throw new PanError('unsupported_host', `PAN does not support --${unsupported} yet.`, { fix });
  const host = hosts.find(({ name }) => flags[name]);
  if (!host) throw new PanError('usage', 'No host was named.', { fix });
  return host;
}

function badUsage(message: string): PanError {
  return new PanError('usage', message, { fix: 'Run pan-install --help for the options.' });
}
