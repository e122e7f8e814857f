import { expect, test } from 'vitest';
import { testHost } from './contract.ts';
import { stage } from './stage.ts';

testHost('copilot');

test("Copilot CLI, which reads Claude Code's files too, runs each hook once and its own agents", async () => {
  const { project, session, trust } = stage('copilot', { flags: ['--all'] });
  trust();
  for (const folder of ['.claude', '.github']) {
    const log = `require('node:fs').appendFileSync(${JSON.stringify(project.path('calls'))}, '${folder} ' + process.argv[2] + '\\n');`;
    project.write({ [`${folder}/pan/node_modules/@pan/cli/dist/pan-hook.cjs`]: log });
  }
  const steps = [{ spawn: 'pan-executor', prompt: 'Build' }, { mcp: 'pan', tool: 'next', input: {} }, { say: 'Done' }];
  const { own, agent } = await session(steps, { agentSteps: [{ shell: 'true' }, { say: 'Done' }] });
  expect(project.read('calls')).toContain('.github pre-tool');
  expect(project.read('calls')).not.toContain('.claude');
  expect(own.at(-1).results[1].text).toContain('needs_person');
  expect(agent[0].system).toContain('/.github/pan/pan.cjs');
});
