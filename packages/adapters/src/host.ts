import type { Prompts } from '@pan/prompts';
import type { Tokens, Usage } from '@pan/usage';

export type { Tokens };

export type Env = Record<string, string | undefined>;

/** Everything that PAN needs to know about one coding host. No member writes a file or starts a session. */
export interface Host {
  /** Also the name of its program. */
  name: string;
  /** The name that people know it by. */
  title: string;
  /** Whose models it runs. With `other`, that depends on the user's account. */
  provider: 'anthropic' | 'openai' | 'google' | 'other';
  layout: Layout;
  /** How a person runs one of PAN's commands in a session. */
  invocation(command: string): string;
  /** The files that are PAN's alone, by path from the host's folder. */
  render(prompts: Prompts, setup: Setup): Record<string, string>;
  /** What PAN adds to files that are the user's, by path from the host's folder. */
  register(setup: Setup): Record<string, Registration>;
  /** What will keep the host from loading an installation, such as trust that only the user can give. */
  obstacles(site: Site): Obstacle[];
  launch(request: LaunchRequest): Launch;
  /** Also gives the usage so far of a session that is still running or was killed. */
  readResult(output: HostOutput): HostResult;
  /** From the host's own records, so interactive sessions too. */
  recordedUsage(query: UsageQuery): Promise<Usage[]>;
}

/** Where a host looks for what PAN installs. Paths use forward slashes. */
export interface Layout {
  /** The host's folder in a project. */
  projectFolder: string;
  /** The host's folder for all of a user's projects. */
  userFolder(env: Env): string;
  /** Shell text for the project's root as a hook's command line sees it, if the host has one. */
  hookProjectRoot?: string;
  /** Set if the host may refuse `$(...)` in an agent's command, and starts each one in the project's root. */
  plainCommands?: true;
  /** A variable that is set when another host runs this one's hooks as well as its own. */
  foreignHookVariable?: string;
  /** The file from which the host will take this installation's MCP server. */
  serversFile(site: Site): string;
  /** This and the rest are relative to the host's folder. */
  hooksFile: string;
  agentFile(name: string): string;
  commandFile(name: string): string;
}

export type Scope = 'local' | 'global';

export interface Installation {
  scope: Scope;
  /** The host's folder that holds PAN's files. */
  folder: string;
}

/** An installation as one project sees it. */
export interface Site extends Installation {
  root: string;
  env: Env;
}

/** How the files of an installation reach PAN. */
export interface Setup extends Site {
  /** Shell text that runs `pan`. */
  pan: string;
  /** Shell text that runs `pan-hook`. */
  hook: string;
  /** The process that serves MCP. */
  mcp: { command: string; args: string[] };
}

export type Registration =
  | { format: 'json'; entries: SettingsEntry[]; onlyIfPresent?: true }
  /** `table` is the one that the block defines. */
  | { format: 'toml'; block: string; table: string[] }
  | { format: 'markdown'; block: string };

/** An item for the list at `path` or, with `key`, a property for the object there. The user's own property wins. */
export interface SettingsEntry {
  path: string[];
  key?: string;
  value: unknown;
}

export interface Obstacle {
  /** What the host will leave out. */
  blocks: ('agents' | 'hooks' | 'mcp')[];
  problem: string;
  fix: string;
}

/**
 * What a session may do with nobody there to ask. `read-only` changes no file. `workspace` edits the project and runs
 * commands, inside the host's sandbox if it has one. `full` turns the host's checks off, and is for a person to choose.
 */
export type Autonomy = 'read-only' | 'workspace' | 'full';

export interface LaunchRequest {
  /** One of PAN's commands. Without one, the notes are the whole prompt, and PAN need not be installed. */
  command?: string;
  args?: string[];
  /** The project's root. */
  root: string;
  /** Plain text for the session, such as the reasons for a refusal. It arrives whole and is never expanded. */
  notes?: string;
  /** For the session and the agents that it starts. By default, the host's own. */
  model?: string;
  effort?: 'low' | 'medium' | 'high' | 'xhigh' | 'max';
  maxUsd?: number;
  /** By default, `workspace`. */
  autonomy?: Autonomy;
  /** The agent whose work the whole session is, if there is one. Hooks find it in `PAN_AGENT`. */
  agent?: string;
  env: Env;
}

/** A fresh headless session. Start it in the project's root, write `stdin` to it and close the pipe. */
export interface Launch {
  argv: [program: string, ...args: string[]];
  env: Env;
  stdin: string;
}

export interface HostOutput {
  /** All lines of standard output. */
  lines: readonly string[];
  /** Null if a signal ended the process. */
  exitCode: number | null;
  stderr: string;
  /** The session's environment. Some hosts give their usage only in their own records, which this locates. */
  env?: Env;
}

/** The sessions that began in a project. Times are in ISO form. */
export interface UsageQuery {
  root: string;
  env: Env;
  /** Only those that began then or later, and in `root` itself. */
  since?: string | undefined;
  /** Those that have not changed since then may be left out. */
  changedSince?: string | undefined;
}

export interface RateLimit {
  /** In ISO form, if the host said when. */
  resetsAt?: string;
}

/** `ok` says that the session ran to its end. Whether its work is any good is for the gate to say. */
export interface HostResult {
  ok: boolean;
  text: string;
  /** The host's id for the session. */
  session?: string | undefined;
  /** The host's own figure, which may be a guess. The cost ledger prices `usage` instead. */
  costUsd?: number;
  /** Agents included. This and the next are undefined if the host told of none. */
  usage?: Usage[];
  tokens?: Tokens;
  /** Set if a rate limit or a plan's usage limit stopped the session. */
  rateLimit?: RateLimit | undefined;
  error?: string;
}
