import { expandCommand, option } from '../headless.ts';
import type { Launch, LaunchRequest } from '../host.ts';
import { layout } from './layout.ts';
import { ARGUMENTS } from './render.ts';

export function launch(request: LaunchRequest): Launch {
  const { command, root, model, effort, env } = request;
  return {
    argv: [
      'opencode',
      'run',
      '--format=json',
      // Saves the request that would think of one.
      `--title=pan ${command ?? 'session'}`,
      ...option('--model', model),
      ...option('--variant', effort),
    ],
    // The host takes its project from PWD, wherever it is started.
    env: { ...env, PWD: root },
    stdin: expandCommand(request, { layout, placeholder: ARGUMENTS }),
  };
}
