import { parse } from 'smol-toml';
import { expandCommand, option } from '../headless.ts';
import type { Launch, LaunchRequest } from '../host.ts';
import { layout } from './layout.ts';
import { ARGUMENTS } from './render.ts';
import { THINKING_VARIABLE } from './settings.ts';

const LEVELS = { low: 'LOW', medium: 'MEDIUM', high: 'HIGH', xhigh: 'HIGH', max: 'HIGH' };

export function launch(request: LaunchRequest): Launch {
  // The host puts a file in place of `@path` unless the mark is escaped.
  const notes = request.notes?.replaceAll('@', '\\@');
  const bodyOf = (file: string): string => String(parse(file).prompt);
  return {
    argv: [
      'gemini',
      '--output-format=stream-json',
      '--approval-mode=auto_edit',
      '--allowed-tools=run_shell_command,invoke_agent,mcp_pan_*',
      ...option('--model', request.model),
    ],
    env: { ...request.env, ...(request.effort && { [THINKING_VARIABLE]: LEVELS[request.effort] }) },
    stdin: expandCommand({ ...request, notes }, { layout, placeholder: ARGUMENTS, bodyOf }),
  };
}
