import { dirname, join } from 'node:path';
import { environmentOf, expandCommand, option } from '../headless.ts';
import type { Autonomy, Launch, LaunchRequest } from '../host.ts';
import { findInstallation, PAN_FILES } from '../installation.ts';
import { SKILL_ARGUMENTS } from '../rendering.ts';
import { layout } from './layout.ts';

// Nobody is there to approve a call, so these are allowed and all others refused. The user's deny rules still hold.
const PERMISSIONS: Record<Autonomy, string[]> = {
  'read-only': ['--deny-tool=shell', '--deny-tool=write', '--deny-tool=pan'],
  workspace: ['--allow-tool=shell', '--allow-tool=write', '--allow-tool=pan'],
  full: ['--allow-all-tools', '--allow-all-paths', '--allow-all-urls'],
};

export function launch(request: LaunchRequest): Launch {
  const installation = findInstallation({ layout }, request);
  // The host refuses a command that names a path outside the project.
  const launchers =
    installation?.scope === 'global' ? dirname(join(installation.folder, PAN_FILES.launcher)) : undefined;
  return {
    argv: [
      'copilot',
      '--output-format=json',
      '--no-ask-user',
      ...PERMISSIONS[request.autonomy ?? 'workspace'],
      ...option('--add-dir', launchers),
      ...option('--model', request.model),
      ...option('--reasoning-effort', request.effort),
    ],
    env: environmentOf(request),
    stdin: expandCommand(request, { layout, placeholder: SKILL_ARGUMENTS }),
  };
}
