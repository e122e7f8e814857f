import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createFolder } from '@pan/fixtures';
import { describe, expect, test } from 'vitest';
import { bare, copyOfWorkspace, HALVING, HIDDEN_REGRESSION, library, npm, succeeded } from './stranger.ts';

describe.each([
  ['the registry', () => ['@pan/cli', '@pan/installer']],
  ['a git URL', () => [`git+${pathToFileURL(copyOfWorkspace().root)}`]],
])('installed from %s', (_, packages) => {
  test.each(['global', 'local'])('the %s bins run the demo, judge a change and install', (scope) => {
    const place = createFolder({ 'package.json': '{}' });
    const isGlobal = scope === 'global';
    npm(place.root, 'npm', 'install', ...(isGlobal ? ['--global', '--prefix', place.root] : []), ...packages());
    const bin = (name) => join(place.root, isGlobal ? 'bin' : 'node_modules/.bin', name);

    expect(succeeded(bare(createFolder().root, bin('pan'), 'demo'))).toContain('behaviour_changed');
    succeeded(bare(library().write(HALVING).root, bin('pan'), 'check'));
    const { status, stdout } = bare(library().write(HIDDEN_REGRESSION).root, bin('pan-tools'), 'check');
    expect([status, JSON.parse(stdout).reasons[0].code]).toEqual([1, 'behaviour_changed']);
    expect(succeeded(bare(library().root, bin('pan-install'), '--claude'))).toContain('Claude Code');
  });
});
