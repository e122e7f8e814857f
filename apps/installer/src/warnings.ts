import { join } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import { readIfPresent } from './disk.ts';
import type { Options } from './options.ts';
import type { Target } from './target.ts';

/** What only the user can put right, and would otherwise leave PAN installed but silently not working. */
export function warningsFor({ host, folder, needsGit }: Target, { uninstall }: Options): string[] {
  if (uninstall) return [];
  const warnings = needsGit ? ['PAN works in a git repository: run git init here.'] : [];
  const { settingsFile, readsJsonc } = host.layout;
  if (!readsJsonc && !isPlainJson(readIfPresent(folder, settingsFile)?.toString() ?? '')) {
    warnings.push(
      `${host.title} ignores all of ${join(folder, settingsFile)} while it holds a comment or a trailing comma. ` +
        "Remove them, or neither your settings nor PAN's hook will apply.",
    );
  }
  return warnings;
}

function isPlainJson(text: string): boolean {
  const errors: ParseError[] = [];
  parse(text.trim(), errors, { disallowComments: true, allowEmptyContent: true });
  return errors.length === 0;
}
