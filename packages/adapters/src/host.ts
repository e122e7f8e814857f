import type { Prompts } from '@pan/prompts';

export type Env = Record<string, string | undefined>;

/** Everything that PAN needs to know about one coding host. No member touches the disk or starts a process. */
export interface Host {
  name: string;
  /** The name that people know it by. */
  title: string;
  layout: Layout;
  /** How a person runs one of PAN's commands in a session. */
  invocation(command: string): string;
  /** The agents and commands in the host's format, by path from its folder. `pan` is the shell text that runs PAN. */
  render(prompts: Prompts, pan: string): Record<string, string>;
  /** The settings entries that make the host call `hook`, the shell text that runs `pan-hook`. */
  hookEntries(hook: string): SettingsEntry[];
  launch(request: LaunchRequest): Launch;
  readResult(output: HostOutput): HostResult;
}

/** Where a host looks for what PAN installs. Paths use forward slashes. */
export interface Layout {
  /** The host's folder in a project. */
  projectFolder: string;
  /** The host's folder for all of a user's projects. */
  userFolder(env: Env): string;
  /** Shell text for the project's root, as a hook's command line sees it. */
  hookProjectRoot: string;
  /** False if a comment or a trailing comma makes the host ignore its settings file. */
  readsJsonc: boolean;
  /** This and the next two are relative to the host's folder. */
  settingsFile: string;
  agentFile(name: string): string;
  commandFile(name: string): string;
}

/** An item that PAN adds to a list in the host's settings. */
export interface SettingsEntry {
  list: string[];
  value: unknown;
}

export interface LaunchRequest {
  command: 'plan-phase' | 'exec-phase' | 'verify-phase';
  args: string[];
  /** Plain text for the session, such as the reasons for a refusal. It arrives whole and is never expanded. */
  notes?: string;
  maxUsd?: number;
  env: Env;
}

/** A fresh headless session. Start it in the project's root, write `stdin` to it and close the pipe. */
export interface Launch {
  argv: [program: string, ...args: string[]];
  env: Env;
  stdin: string;
}

export interface HostOutput {
  /** The lines of standard output. */
  lines: readonly string[];
  /** Null if a signal ended the process. */
  exitCode: number | null;
  stderr: string;
}

/** `ok` says that the session ran to its end. Whether its work is any good is for the gate to say. */
export interface HostResult {
  ok: boolean;
  text: string;
  costUsd?: number;
  error?: string;
}
