import { hosts } from '@pan/adapters';
import { createRepo } from '@pan/fixtures';
import { loadPrompts } from '@pan/prompts';
import { expect, test } from 'vitest';
import { panJson } from '../pan.ts';

const BUDGET = 60_000;
const STEPS = ['plan-phase', 'exec-phase', 'verify-phase', 'review-deep'];

const prompts = loadPrompts();
const bytes = (texts) => texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);

/** Every agent that the steps can start, under any flag. */
const agents = prompts.agents
  .map(({ name }) => name)
  .filter((agent) =>
    prompts.commands.some(({ name, body }) => STEPS.includes(name) && body.includes(`{{agent ${agent}}}`)),
  );

/** The briefs of a project that has next to no text of its own. They hold the templates too. */
async function briefs() {
  const project = createRepo({
    '.planning/roadmap.md': '### Phase 1: A\n',
    '.planning/phases/01-a/01-01-plan.md': '---\nfiles_modified: [a.js]\n---\n',
    '.planning/debug/a.md': '# A\n',
  }).write({ 'a.js': 'export const a = 1;\n' });
  const answers = await Promise.all(
    agents.map((agent) => {
      const subject = agent === 'pan-debugger' ? ['--about', 'a'] : ['--phase', '1'];
      return panJson(project.root, ['brief', agent, ...subject]);
    }),
  );
  return answers.map(({ json }) => json.text ?? expect.unreachable(json.error.message));
}

test('planning, building, reviewing and verifying a phase loads at most 60 KB of our text, on every host', async ({
  annotate,
}) => {
  expect(agents).toEqual(
    expect.arrayContaining(['pan-planner', 'pan-plan-checker', 'pan-executor', 'pan-reviewer', 'pan-verifier']),
  );
  const briefed = bytes(await briefs());
  // Hosts tell every session what else there is.
  const listed = bytes([...prompts.agents, ...prompts.commands].map(({ name, description }) => name + description));
  for (const host of hosts) {
    const files = host.render(prompts, {
      pan: 'node "$(git rev-parse --show-toplevel)/.claude/pan/pan.cjs"',
      hook: 'hook',
    });
    const [steps, roles] = [STEPS.map(host.layout.commandFile), agents.map(host.layout.agentFile)].map((paths) =>
      bytes(paths.map((path) => files[path])),
    );
    const total = steps + roles + briefed + listed;
    await annotate(`${host.name}: ${total} = ${steps} commands + ${roles} agents + ${briefed} briefs + ${listed} list`);
    expect(total, host.name).toBeLessThanOrEqual(BUDGET);
  }
});
