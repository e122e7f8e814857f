/** What an agent may do. Each host has its own tools for these. */
export const CAPABILITIES = ['read', 'write', 'edit', 'shell', 'web-search', 'web-fetch', 'spawn'] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** The headings under which help lists commands, in order. */
export const GROUPS = {
  start: 'Start',
  loop: 'Take work through the gate',
  roadmap: 'Shape the roadmap',
  session: 'Keep your place',
  insight: 'Look ahead and back',
  unattended: 'Run unattended',
  upkeep: 'Look after PAN',
} as const;

export interface Prompt {
  name: string;
  /** When to use it. */
  description: string;
  /** Markdown with placeholders, for `expand`. Its includes are in place. */
  body: string;
}

export interface Agent extends Prompt {
  capabilities: Capability[];
}

export interface Command extends Prompt {
  group: keyof typeof GROUPS;
  /** Its arguments, as a hint for people. */
  usage?: string;
}

export interface Prompts {
  agents: Agent[];
  commands: Command[];
}
