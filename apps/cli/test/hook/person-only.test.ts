import { createFolder } from '@pan/fixtures';
import { describe, expect, test } from 'vitest';
import { verdict } from './project.ts';

const LAUNCHER = 'node "$(git rev-parse --show-toplevel)/.claude/pan/pan.cjs"';

const denial = (command) => verdict(createFolder({ '.planning/roadmap.md': '' }), command);

describe('what belongs to people is denied', () => {
  test.each([
    ['pan phase complete 1 --force --reason "it works"', '--force'],
    ['pan check --accept test/cart.test.js', '--accept'],
    ['pan-tools phase gate 1 --accept=test', '--accept'],
    ['pan phase approve 2', 'phase approve'],
    ['pan autodev run --host claude', 'autodev run'],
    ['npx @pan/installer --claude --uninstall', 'Uninstalling'],
    ['pan --cwd ../shop --json phase --planning-dir plans approve 2', 'phase approve'],
  ])('%s', async (command, named) => {
    expect(await denial(command)).toContain(named);
  });

  test.each([
    `${LAUNCHER} phase approve 1`,
    "node '/home/a b/.claude/pan/pan.cjs' phase approve 1",
    'cd sub && npm test; ./node_modules/.bin/pan phase approve 1 | tail -3',
    'git status\npan phase \\\n  approve 1',
    'CI=1 env -u HOME A=b timeout -s KILL 60 nice -n 5 pan phase approve 1',
    'npx --yes --package @pan/cli@1.2.0 pan phase approve 1',
    'npx -y @pan/cli@latest phase approve 1',
    'npm exec -- pan phase approve 1',
    'pnpm --filter shop exec pan phase approve 1',
    'echo 1 | xargs -n 1 pan phase approve',
    `bash -lc "sh -c 'pan phase approve 1'"`,
    'sudo -u build bash -o pipefail -c "pan phase approve 1"',
    'bash <<EOF\npan phase approve 1\nEOF',
    'sh <<< "pan phase approve 1"',
    'eval "pan phase approve 1"',
    'echo "$(pan phase approve 1)"',
    'for n in 1 2; do if true; then pan phase approve $n; fi; done',
    `p"a"n 'phase' appr\\ove 1`,
    'PAN="node .claude/pan/pan.cjs"; $PAN phase approve 1',
    'export P="$(git rev-parse --show-toplevel)/.claude/pan/pan.cjs"; node "${P}" phase approve 1',
    'pan phase approve 1; echo "unclosed',
  ])('through %j', async (command) => {
    expect(await denial(command)).toContain('phase approve');
  });
});

test.each([
  'pan phase complete 1',
  `${LAUNCHER} phase gate 1 --json`,
  'pan phase approve --help',
  'pan check && git push --force',
  'git commit -m "Leave pan phase complete --force to people"',
  'echo pan phase approve 1',
  'cat > notes.md <<EOF\npan phase approve 1\nEOF',
  'grep -r -- --force .claude/pan',
  '# pan phase approve 1',
  'timeout 9 git worktree remove ../pan --force',
  'npm install pan --force',
  'pnpm --filter @pan/cli build --force',
  'pandoc --force a.md',
  'pan autodev run --help',
  'pan-install --claude --uninstall --dry-run',
  '',
])('honest work goes through: %j', async (command) => {
  expect(await denial(command)).toBe('allowed');
});
