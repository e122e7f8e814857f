import { environmentOf, expandCommand, option } from '../headless.ts';
import type { Autonomy, Launch, LaunchRequest } from '../host.ts';
import { SKILL_ARGUMENTS } from '../rendering.ts';
import { layout } from './layout.ts';

// The sandbox keeps `.git` read-only, where a hook would be a way out of it. Whoever starts the session commits.
const SANDBOXES: Record<Autonomy, string> = {
  'read-only': 'read-only',
  workspace: 'workspace-write',
  full: 'danger-full-access',
};

export function launch(request: LaunchRequest): Launch {
  const { model, effort, autonomy = 'workspace' } = request;
  return {
    argv: [
      'codex',
      'exec',
      '--json',
      `--sandbox=${SANDBOXES[autonomy]}`,
      ...option('--model', model),
      ...option('--config', effort && `model_reasoning_effort=${effort}`),
      '-',
    ],
    env: environmentOf(request),
    // The host adds the text of each skill that a prompt mentions, and a command names the one that comes next.
    stdin: expandCommand(request, { layout, placeholder: SKILL_ARGUMENTS }).replaceAll('$pan-', 'pan-'),
  };
}
