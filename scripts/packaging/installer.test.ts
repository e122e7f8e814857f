import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { bare, library, npm, succeeded } from './stranger.ts';

const FOLDERS = { claude: '.claude', codex: '.codex', gemini: '.gemini', opencode: '.opencode', copilot: '.github' };

test.each(Object.entries(FOLDERS))("what npx installs for %s outlives npx's cache", (host, folder) => {
  const project = library({ '.planning/roadmap.md': '### Phase 1: Halves\n' });
  const place = createFolder();
  const npx = (...flags) =>
    npm(project.root, 'npx', '--yes', `--cache=${place.path('cache')}`, '@pan/installer', `--${host}`, ...flags);
  npx();
  place.write({ cache: null });

  const said = succeeded(bare(project.path('test'), 'node', `../${folder}/pan/pan.cjs`, 'next', '--json'));
  expect(JSON.parse(said)).toMatchObject({ action: 'plan', phase: '1' });
  npx('--uninstall');
  expect(project.git('status', '--porcelain', '--ignored')).toBe('');
});
