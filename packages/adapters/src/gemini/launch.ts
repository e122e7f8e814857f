import { parse } from 'smol-toml';
import { environmentOf, expandCommand, option } from '../headless.ts';
import type { Autonomy, Launch, LaunchRequest } from '../host.ts';
import { layout } from './layout.ts';
import { ARGUMENTS } from './render.ts';
import { THINKING_VARIABLE } from './settings.ts';

const LEVELS = { low: 'LOW', medium: 'MEDIUM', high: 'HIGH', xhigh: 'HIGH', max: 'HIGH' };

const PERMISSIONS: Record<Autonomy, string[]> = {
  // Headless, a tool that needs approval is not offered to the model.
  'read-only': ['--approval-mode=default'],
  workspace: ['--approval-mode=auto_edit', '--allowed-tools=run_shell_command,invoke_agent,mcp_pan_*'],
  full: ['--approval-mode=yolo'],
};

export function launch(request: LaunchRequest): Launch {
  // The host puts a file in place of `@path` unless the mark is escaped.
  const notes = request.notes?.replaceAll('@', '\\@');
  const bodyOf = (file: string): string => String(parse(file).prompt);
  return {
    argv: [
      'gemini',
      '--output-format=stream-json',
      ...PERMISSIONS[request.autonomy ?? 'workspace'],
      ...option('--model', request.model),
    ],
    env: { ...environmentOf(request), ...(request.effort && { [THINKING_VARIABLE]: LEVELS[request.effort] }) },
    stdin: expandCommand({ ...request, notes }, { layout, placeholder: ARGUMENTS, bodyOf }),
  };
}
