import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { storedProject } from '../stored.ts';
import { blocksIn, PAGES, readerShell } from './reader.ts';

const CART = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/cart.js': 'export const last = (items) => items.at(-1);\n',
  'test/cart.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { last } from '../src/cart.js';
test('keeps the last item', () => assert.equal(last([1, 2]), 2));\n`,
};
const TIDIED = { 'src/cart.js': 'export const last = (items) => items[items.length - 1];\n' };

const TIDYING_HOST = `if (process.argv.includes('--version')) console.log('1.0.0');
else {
  require('node:fs').writeFileSync(...${JSON.stringify(Object.entries(TIDIED)[0])});
  console.log('{ "type": "result", "subtype": "success", "is_error": false, "result": "Done", "total_cost_usd": 0.5 }');
}`;

function onBranch(branch, project = storedProject()) {
  project.git('switch', '--quiet', branch);
  return project;
}

/**
 * Where each page's commands run, after `given`. `examples` replaces an id that a page made up.
 * `refuses` matches the commands that should exit 1 there.
 */
const SETTINGS = {
  'README.md': { project: () => createRepo(CART) },
  'docs/hosts.md': { project: () => createRepo(CART), refuses: /doctor/ },
  'docs/check.md': {
    project() {
      const project = createRepo({ 'README.md': '' });
      project.commit('Add a cart', CART);
      return project.write(TIDIED);
    },
  },
  'docs/autodev.md': {
    project: () =>
      createRepo({
        '.planning/roadmap.md': '- [ ] **Phase 1: Double**\n\n### Phase 1: Double\n**Requirements:** SUM-01\n',
        '.planning/requirements.md': '- [ ] **SUM-01**: Numbers double\n',
      }),
  },
  'docs/dossier.md': { project: () => onBranch('pan/autodev-8989a2a', storedProject('blackbox-1')) },
  'docs/army.md': {
    project: () =>
      createRepo({
        ...CART,
        '.planning/config.json': '{}',
        'src/cart.js': `// TODO: support old browsers\n${CART['src/cart.js']}`,
      }),
    host: TIDYING_HOST,
    given: 'pan-install --claude --local',
  },
  'docs/merging.md': {
    project: () => onBranch('pan/autodev-8989a2a'),
    examples: (line, printed) => line.replace(/merge-\w+-\w+/, () => /merge-\w+-\w+/.exec(printed)[0]),
  },
  'docs/review.md': {
    project: () => storedProject('findings-1'),
    examples: (line) =>
      line
        .replace(/f-\w{8}/, 'f-341e7ce0')
        .replace(/test\/cart.*units/, 'test/receipt.test.js::lists the items and the total'),
    refuses: /prove/,
  },
  'docs/learning.md': {
    project: () => storedProject('learning-1'),
    given: 'pan learn unpromote --pattern P-801f57',
    examples: (line) => line.replace(/P-\w{6}/, 'P-801f57'),
  },
};

const ELSEWHERE = {
  'docs/getting-started.md': 'runs as one script, below',
  'docs/harness.md': 'runs its first in test/hosts/manual.test.ts; most others need a paid model',
  'docs/scoreboard.md': 'takes every toolchain, or a paid model',
  'docs/steward.md': 'works on a checkout of PAN',
  'docs/runners.md': 'is a step of CI',
};

test('every page with commands has a place where they run', () => {
  const pages = PAGES.filter((page) => blocksIn(page, 'sh').length > 0);
  expect(pages.sort()).toEqual(Object.keys({ ...SETTINGS, ...ELSEWHERE }).sort());
});

test.each(Object.entries(SETTINGS))('the commands in %s run, with a scripted host', (page, setting) => {
  const { project, host, given = 'true', examples = (line) => line, refuses } = setting;
  const [shell, { root }] = [readerShell(host), project()];
  // CI runs the lines for npm, and gh would need GitHub.
  const lines = blocksIn(page, 'sh')
    .join('')
    .match(/^(?!npm |gh ).+/gm);
  let printed = '';
  for (const line of [given, ...lines]) {
    const { status, stdout, stderr } = shell(examples(line, printed), root);
    expect(status, [line, stdout, stderr].join('\n')).toBe(refuses?.test(line) ? 1 : 0);
    printed += stdout;
  }
});

test('the first steps run as they are written, and print what is shown', () => {
  const { status, stdout, stderr } = readerShell()(blocksIn('docs/getting-started.md', 'sh').join(''));
  expect(status, stdout + stderr).toBe(0);
  for (const shown of [...blocksIn('docs/getting-started.md', 'text'), 'refused\n']) expect(stdout).toContain(shown);
});
