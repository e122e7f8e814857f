import { environmentOf, expandCommand, option } from '../headless.ts';
import type { Launch, LaunchRequest } from '../host.ts';
import { layout } from './layout.ts';
import { ARGUMENTS } from './render.ts';

const READ_ONLY = {
  OPENCODE_PERMISSION: JSON.stringify({ edit: 'deny', bash: 'deny', task: 'deny', 'pan_*': 'deny' }),
};

export function launch(request: LaunchRequest): Launch {
  const { command, root, model, effort, autonomy } = request;
  return {
    argv: [
      'opencode',
      'run',
      '--format=json',
      // Saves the request that would think of one.
      `--title=pan ${command ?? 'session'}`,
      ...(autonomy === 'full' ? ['--auto'] : []),
      ...option('--model', model),
      ...option('--variant', effort),
    ],
    // The host takes its project from PWD, wherever it is started.
    env: { ...environmentOf(request), PWD: root, ...(autonomy === 'read-only' && READ_ONLY) },
    stdin: expandCommand(request, { layout, placeholder: ARGUMENTS }),
  };
}
