/** One file that an agent is about to write or remove. */
export interface FileChange {
  /** Absolute, or relative to the call's folder. */
  path: string;
  /** `change` leaves content that cannot be told from the call. */
  how: 'write' | 'edit' | 'change' | 'remove';
  /** The new text, as far as the call shows it: the whole file for `write`, or what takes the place of `replaces`. */
  text?: string;
  replaces?: string;
}

/** What an agent is about to do, in the same terms for every host. */
export type Action =
  | { kind: 'shell'; command: string; folder?: string }
  | { kind: 'file'; changes: FileChange[] }
  | { kind: 'patch'; patch: string };

/** An agent that is being started, or is about to ask its model. */
export interface Delegation {
  agent: string;
  /** What it was asked to do. */
  task: string;
  /** The arguments of the tool that starts it. */
  input?: object;
}

/** With no model, the agent keeps the session's. */
export interface Assignment {
  model: string | undefined;
  effort: string;
}

/** What a host tells a hook. Each event, and each host, leaves some of it out. */
export interface HookCall {
  cwd?: string;
  session?: string;
  /** The agent that acts, by name. */
  agent?: string;
  /** Undefined for a tool that neither writes nor runs a command. */
  action?: Action;
  delegation?: Delegation;
  /** The agent's last words before a stop. */
  said?: string;
  /** This stop follows one that a hook blocked. */
  wasBlocked?: boolean;
  model?: string;
  contextPercent?: number;
}

/** Where a host keeps what makes it call PAN's hooks. */
export interface HookFiles {
  /** The host's folders, from a project's root or from the user's home. The other paths start in these. */
  folders: string[];
  /** Files and folders that are PAN's alone. */
  owned: string[];
  /** JSON files that hold PAN's hooks beside the user's own settings. */
  shared: string[];
  /** Further files that can switch all hooks off. */
  switches: string[];
}

/**
 * How one host talks to its hooks. Kept apart from `Host`, so that a hook process loads nothing else.
 * A reply is printed as JSON, with exit code 0.
 */
export interface HookDialect {
  files: HookFiles;
  /** Throws if a tool that the guard reads comes without its arguments. */
  read(payload: Record<string, unknown>): HookCall;
  deny(reason: string): object;
  /** Keeps an agent from stopping. */
  block(reason: string): object;
  addContext(text: string): object;
  /** Gives an agent its model and effort, unless its caller has chosen them. */
  assign(delegation: Delegation, assignment: Assignment): object | undefined;
}
