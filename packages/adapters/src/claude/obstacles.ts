import { join } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import type { Obstacle, Site } from '../host.ts';
import { ancestry, settingsAt, textAt } from '../host-files.ts';
import { layout, stateFile, TITLE } from './layout.ts';

interface State {
  projects: Record<string, { hasTrustDialogAccepted?: boolean }>;
}

export function obstacles({ root, env, folder, scope }: Site): Obstacle[] {
  const found: Obstacle[] = [];
  const own = join(folder, 'settings.json');
  if (!isPlainJson(textAt(own))) {
    found.push({
      blocks: ['hooks'],
      problem: `${TITLE} ignores all of ${own} while it holds a comment or a trailing comma.`,
      fix: "Remove them, or neither your settings nor PAN's hooks will apply.",
    });
  }
  const inProject = ['settings.local.json', 'settings.json'].map((name) => join(root, layout.projectFolder, name));
  const decisive = [...inProject, join(layout.userFolder(env), 'settings.json')]
    .map((file) => ({ file, ...settingsAt<{ disableAllHooks: boolean }>(file) }))
    .find(({ disableAllHooks }) => disableAllHooks !== undefined);
  if (decisive?.disableAllHooks) {
    found.push({ blocks: ['hooks'], problem: `${decisive.file} sets disableAllHooks.`, fix: 'Remove that setting.' });
  }
  const { projects } = settingsAt<State>(stateFile(env));
  if (scope === 'local' && !ancestry(root).some((place) => projects?.[place]?.hasTrustDialogAccepted)) {
    // Headless sessions load everything without it.
    found.push({
      blocks: [],
      problem: `${TITLE} will ask about this folder before an interactive session loads PAN.`,
      fix: "Run `claude` in the project's root, trust the folder and accept the MCP server named pan.",
    });
  }
  return found;
}

function isPlainJson(text: string): boolean {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true, allowEmptyContent: true });
  return errors.length === 0;
}
