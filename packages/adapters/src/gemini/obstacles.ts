import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { agentNames } from '@pan/prompts';
import type { Obstacle, Site } from '../host.ts';
import { ancestry, settingsAt } from '../host-files.ts';
import { layout, TITLE } from './layout.ts';

interface Settings {
  security: { folderTrust?: { enabled?: boolean } };
  hooksConfig: { enabled?: boolean };
}

export function obstacles(site: Site): Obstacle[] {
  const found: Obstacle[] = [];
  if (!isTrusted(site)) {
    found.push({
      blocks: ['agents', 'hooks', 'mcp'],
      problem: `${TITLE} does not trust this folder, and will not run headless in it.`,
      fix: "Run `gemini` in the project's root and trust the folder.",
    });
  }
  if (site.scope === 'local' && !areAgentsAcknowledged(site)) {
    found.push({
      blocks: ['agents'],
      problem: `${TITLE} leaves out a project's new or changed agents until you acknowledge them.`,
      fix: "Run `gemini` in the project's root and acknowledge PAN's agents.",
    });
  }
  const decisive = [join(site.root, layout.projectFolder), layout.userFolder(site.env)]
    .map((folder) => join(folder, 'settings.json'))
    .map((file) => ({ file, enabled: settingsAt<Settings>(file).hooksConfig?.enabled }))
    .find(({ enabled }) => enabled !== undefined);
  if (decisive?.enabled === false) {
    found.push({ blocks: ['hooks'], problem: `${decisive.file} turns hooks off.`, fix: 'Remove hooksConfig.enabled.' });
  }
  return found;
}

function isTrusted({ root, env }: Site): boolean {
  if (env.GEMINI_CLI_TRUST_WORKSPACE === 'true') return true;
  if (env.GEMINI_CLI_TRUST_WORKSPACE === 'false') return false;
  const user = layout.userFolder(env);
  if (settingsAt<Settings>(join(user, 'settings.json')).security?.folderTrust?.enabled === false) return true;
  const rules = settingsAt(env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(user, 'trustedFolders.json'));
  const [closest] = Object.entries(rules)
    .filter(([path, level]) => ancestry(root).includes(level === 'TRUST_PARENT' ? dirname(path) : path))
    .sort(([a], [b]) => b.length - a.length);
  return closest !== undefined && closest[1] !== 'DO_NOT_TRUST';
}

function areAgentsAcknowledged({ root, env, folder }: Site): boolean {
  const file = join(layout.userFolder(env), 'acknowledgments/agents.json');
  const known = settingsAt<Record<string, Record<string, string>>>(file)[root];
  return agentNames().every((name) => {
    const agent = readFileSync(join(folder, layout.agentFile(name)));
    return known?.[name] === hash('sha256', agent);
  });
}
