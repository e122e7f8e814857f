import { hash } from 'node:crypto';
import { join } from 'node:path';
import { isRepositoryRoot } from '@pan/store';
import { parse } from 'smol-toml';
import type { Obstacle, Site } from '../host.ts';
import { ancestry, settingsAt, textAt } from '../host-files.ts';
import { PAN_FILES } from '../installation.ts';
import { layout, TITLE } from './layout.ts';

interface UserConfig {
  projects?: Record<string, { trust_level?: string }>;
  hooks?: { state?: Record<string, { trusted_hash?: string; enabled?: boolean }> };
}

interface HooksFile {
  hooks: Record<string, { matcher?: string; hooks?: { command?: string; timeout?: number }[] }[]>;
}

export function obstacles({ root, env, folder, scope }: Site): Obstacle[] {
  const configFile = join(layout.userFolder(env), 'config.toml');
  let config: UserConfig;
  try {
    config = parse(textAt(configFile));
  } catch {
    return [{ blocks: ['agents', 'hooks', 'mcp'], problem: `${configFile} is not valid TOML.`, fix: 'Correct it.' }];
  }
  const found: Obstacle[] = [];
  const repository = ancestry(root).find(isRepositoryRoot) ?? root;
  const trust = config.projects?.[root] ?? config.projects?.[repository];
  if (scope === 'local' && trust?.trust_level !== 'trusted') {
    found.push({
      blocks: ['agents', 'hooks', 'mcp'],
      problem: `${TITLE} does not trust this project.`,
      fix: 'Run `codex` in the project and trust the folder.',
    });
  }
  const file = join(folder, 'hooks.json');
  const { hooks, ...others } = settingsAt<HooksFile>(file);
  const stray = Object.keys(others).find((key) => key !== 'description');
  if (stray) {
    const problem = `${TITLE} ignores all of ${file} because of its key "${stray}".`;
    found.push({ blocks: ['hooks'], problem, fix: 'Remove that key.' });
  }
  const isTrusted = ([key, hash]: [string, string]): boolean => {
    const state = config.hooks?.state?.[`${file}:${key}`];
    return state?.trusted_hash === hash && state.enabled !== false;
  };
  if (!hashesOfPanHooks(hooks).every(isTrusted)) {
    found.push({
      blocks: ['hooks'],
      problem: `${TITLE} skips PAN's hooks until you have reviewed them.`,
      fix: 'Run `codex` in the project, type /hooks and trust them.',
    });
  }
  return found;
}

/** The host files a hook's trust under its position, as a hash of its definition with the keys in order. */
function hashesOfPanHooks(hooks?: HooksFile['hooks']): [key: string, hash: string][] {
  return Object.entries(hooks ?? {}).flatMap(([name, groups]) => {
    if (!Array.isArray(groups)) return [];
    const event_name = name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    return groups.flatMap(({ matcher, hooks: handlers = [] }, group) =>
      handlers.flatMap(({ command, timeout = 600 }, index): [string, string][] => {
        if (!command?.includes(PAN_FILES.hookLauncher)) return [];
        const definition = { event_name, hooks: [{ async: false, command, timeout, type: 'command' }], matcher };
        const digest = hash('sha256', JSON.stringify(definition));
        return [[`${event_name}:${group}:${index}`, `sha256:${digest}`]];
      }),
    );
  });
}
