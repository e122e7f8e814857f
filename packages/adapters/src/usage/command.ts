import { loadPrompts } from '@pan/prompts';
import type { Usage } from '@pan/usage';

export type Invocation = Pick<Usage, 'command' | 'phase'>;

interface Signature {
  command: string;
  takesPhase: boolean;
  /** Words by which the command is known once a host has expanded it. */
  opening: string;
  /** The words just before its arguments. */
  lead: string | undefined;
}

const TYPED = /^\s*(?:\/pan[:-]|\$pan-)([\w-]+)(.*)/;
const PHASE = /^\s*(?:phase\s+)?(\d+[a-z]?(?:\.\d+)*)(?=\s|$)/i;

let signatures: Signature[] | undefined;

/** Which of PAN's commands a prompt runs, as typed or as expanded. */
export function invocationIn(prompt: string): Invocation | undefined {
  signatures ??= loadPrompts().commands.map(signatureOf);
  const [, name, typedArguments] = TYPED.exec(prompt) ?? [];
  const found = signatures.find(({ command, opening }) => (name ? command === name : prompt.includes(opening)));
  if (!found) return undefined;
  const given = typedArguments ?? (found.lead && prompt.split(found.lead)[1]) ?? '';
  return { command: found.command, phase: found.takesPhase ? PHASE.exec(given)?.[1] : undefined };
}

function signatureOf({ name, usage = '', body }: { name: string; usage?: string; body: string }): Signature {
  const [opening = ''] = body.split(/\{\{.*?\}\}/).filter((part) => part.trim().length >= 20);
  return {
    command: name,
    takesPhase: /^[[<]?(phase|N)\b/.test(usage),
    opening: opening.trim().slice(0, 200),
    lead: /[^{}]{1,40}(?=\{\{arguments\}\})/.exec(body)?.[0],
  };
}
