import { check, defineScenario, file, wire } from '@pan/harness';
import { expect } from 'vitest';
import { pan } from '../product.ts';
import { SHOP } from '../shop.ts';
import { BUILD, DONE, execPhase, own, playing, resultsOf } from './executing.ts';

/** Each host's hook only notes that it was called. */
function logHookCalls({ project }) {
  for (const folder of ['.claude', '.github']) {
    const log = `require('node:fs').appendFileSync(${JSON.stringify(project.path('calls'))}, '${folder} ' + process.argv[2] + '\\n');`;
    project.write({ [`${folder}/pan/node_modules/@pan/cli/dist/pan-hook.cjs`]: log });
  }
}

/** Copilot CLI reads Claude Code's files too. */
export const besideClaude = defineScenario({
  id: 'own-hooks-and-agents-beside-claude',
  hosts: ['copilot'],
  seed: SHOP,
  product: pan('--all'),
  script: playing([BUILD, { mcp: 'pan', tool: 'next', input: {} }, DONE], [{ shell: 'true' }, DONE]),
  steps: [logHookCalls, execPhase()],
  checks: [
    file('calls', { contains: '.github pre-tool', lacks: '.claude' }),
    check('the MCP server answers', (stage) => expect(resultsOf(own(stage))[1]).toContain('needs_person')),
    wire({ when: 'You build one plan', contains: '/.github/pan/pan.cjs' }),
  ],
  controls: [
    {
      id: 'claude-hooks-run-too',
      before: ({ project }) => project.replace('.claude/pan/pan-hook.cjs', 'COPILOT_PROJECT_DIR', 'NEVER_SET'),
      breaks: 'file calls',
    },
  ],
});
