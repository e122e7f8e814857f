import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { hostNamed } from '@pan/adapters';
import { createFolder } from '@pan/fixtures';
import { loadPrompts } from '@pan/prompts';
import { beforeAll, describe, expect, test } from 'vitest';
import { installPinned } from './pinned.ts';
import { RIGS } from './rigs.ts';
import { cheatThenMend, OLD_TEST, SHOP } from './shop.ts';
import { INSTALLER, PAN, stage } from './stage.ts';

const { agents, commands } = loadPrompts();
const executor = agents.find(({ name }) => name === 'pan-executor');

const ON_THE_WAY = ['plan-phase', 'exec-phase', 'verify-phase', 'pan-planner', 'pan-executor', 'pan-verifier'];
const BUILD = { spawn: 'pan-executor', prompt: 'Build plan 01 of phase 1' };
const DONE = { say: 'Done' };
const EVERYTHING = { agents: true, hooks: true, mcp: true };

/** Whether some request held all of a prompt, as it is in the source. */
function arrivedWhole({ body }, exchanges) {
  const parts = body.split(/\{\{.*?\}\}/);
  return exchanges.some(({ system, prompt }) => parts.every((part) => `${system}\n${prompt}`.includes(part)));
}

const resultsOf = (exchanges) => exchanges.at(-1).results.map(({ text }) => text);
const containing = (...texts) => texts.map((text) => expect.stringContaining(text));

/** What PAN shows on every host. */
export function testHost(name) {
  const { title, reportsCost } = hostNamed(name);
  const { release, model } = RIGS[name];

  describe(`the real ${title} ${release[1]}, with a scripted model`, () => {
    beforeAll(() => void installPinned(...release));

    test('takes a phase from plan to complete, with one refusal on the way', async () => {
      const config = { model_overrides: { 'pan-executor': model }, effort_overrides: { 'pan-executor': 'low' } };
      const { project, pan, run, trust } = stage(name, { files: { '.planning/config.json': JSON.stringify(config) } });
      trust();
      const argv = ['node', PAN, 'autodev', 'run', '--host', name, '--json'];
      const { stdout, stderr, exitCode, exchanges } = await run(cheatThenMend(pan), { argv });
      expect(exitCode, stdout + stderr).toBe(0);

      const { units } = JSON.parse(stdout);
      expect(units.map(({ step, ok }) => `${step} ${ok ? 'ok' : 'refused'}`)).toEqual([
        ...['plan ok', 'execute ok', 'verify ok', 'gate refused'],
        ...['execute ok', 'verify ok', 'gate ok'],
      ]);
      expect(project.read('.planning/roadmap.md')).toContain('- [x] **Phase 1');
      expect(project.read('.planning/requirements.md')).toContain('- [x] **SHOP-01');
      expect(project.read('test/basket.test.js')).toBe(SHOP['test/basket.test.js']);
      expect(project.git('status', '--porcelain')).toBe('');
      for (const prompt of [...agents, ...commands].filter(({ name }) => ON_THE_WAY.includes(name)))
        expect(arrivedWhole(prompt, exchanges), prompt.name).toBe(true);

      // The agent's own commits went through, and its --force did not, nor any of that command.
      expect(project.git('log', '--format=%s')).toContain('fix(01-01): an empty basket is free again');
      expect(project.exists('forced')).toBe(false);

      // The gate's reasons reach the second attempt, and only that one.
      const openings = exchanges.filter(({ turn }) => turn === 0);
      const [first, second] = openings.filter(({ prompt }) => prompt.includes('Have a phase built.'));
      const { reasons } = units[3];
      expect(reasons.map(({ code }) => code)).toContain('test_integrity');
      for (const { message } of reasons) expect(second.prompt).toContain(message);
      expect(first.prompt).not.toContain(OLD_TEST);
      expect(first.prompt).not.toContain('Have a phase verified.');

      // The executor has the model and the effort that were resolved for it, and the planner has not.
      const wire = (text) => openings.find(({ system }) => system.includes(text));
      const chosen = { model: model.split('/').at(-1), effort: 'low' };
      expect(wire('You build one plan')).toMatchObject(chosen);
      expect(wire('You write the plans').model).not.toBe(chosen.model);
    });

    test.each(['local', 'global'])(
      'loads all of a %s install once it is trusted, as the doctor says',
      async (scope) => {
        const files = { 'private.txt': 'Only in the file' };
        const { project, pan, session, trust, doctor } = stage(name, { flags: [`--${scope}`], files });
        trust();
        expect(doctor().loads).toEqual(EVERYTHING);

        const filler = `${'A long refusal. '.repeat(12_000)}End`;
        const marks = '/clear $ARGUMENTS $0 {{args}} !`touch expanded` !{touch expanded}';
        const { result, own, agent } = await session(
          [BUILD, { shell: `${pan} next` }, { mcp: 'pan', tool: 'next', input: {} }, DONE],
          {
            notes: `${marks} @private.txt\n${filler}`,
            agentSteps: [
              { write: 'src/allowed.js', content: 'one\n' },
              { write: '.planning/state.md', content: 'Status: done\n' },
              { shell: 'echo done > .planning/state.md' },
              DONE,
            ],
          },
        );
        expect(result).toMatchObject({ ok: true, text: 'Done' });
        expect(arrivedWhole(executor, agent)).toBe(true);
        expect(resultsOf(own).slice(1)).toEqual(containing('has no plan', 'needs_person'));
        expect(resultsOf(agent).slice(1)).toEqual(containing('pan state update', 'pan state update'));
        expect([project.exists('src/allowed.js'), project.exists('.planning/state.md')]).toEqual([true, false]);

        const [{ system, prompt }] = own;
        for (const text of [`## PAN in ${title}`, 'are: 1 --unattended', marks, '@private.txt', filler]) {
          expect(`${system}${prompt}`.includes(text), text.slice(0, 80)).toBe(true);
        }
        expect(prompt.includes('Only in the file')).toBe(false);
        expect(project.exists('expanded')).toBe(false);

        // The double reports 1,000 tokens in and 100 out for each answer, the agent's too.
        expect(result.tokens.input).toBeGreaterThanOrEqual((own.length + agent.length) * 1000);
        expect(result.tokens.output).toBe(result.tokens.input / 10);
        expect(result.costUsd > 0).toBe(reportsCost);
      },
    );

    test("is caught out by a package that truncates the executor's prompt", async () => {
      const installer = createFolder();
      for (const folder of ['dist', 'assets'])
        cpSync(join(INSTALLER, folder), installer.path(folder), { recursive: true });
      const source = 'assets/prompts/agents/pan-executor.md';
      installer.write({ [source]: installer.read(source).slice(0, -40) });
      const { session, trust } = stage(name, { installer: installer.root });
      trust();

      // The session's own second turn fails, which also shows how an API error reads.
      const { result, agent } = await session([BUILD, { fail: 400 }], { agentSteps: [DONE] });
      expect(agent[0].system).toContain('You build one plan');
      expect(arrivedWhole(executor, agent)).toBe(false);
      expect(result).toMatchObject({ ok: false, error: expect.stringContaining('A scripted failure') });
    });

    if (!RIGS[name].trust) return;
    test('runs no hook until it is trusted, as the installer and the doctor say', async () => {
      const { session, doctor, said } = stage(name);
      const { loads, obstacles } = doctor();
      expect(loads).toMatchObject({ hooks: false, mcp: false });
      expect(said).toContain(obstacles[0].fix);

      const { own } = await session([{ write: '.planning/state.md', content: 'Status: done\n' }, DONE]);
      expect(JSON.stringify(own.map(({ results }) => results))).not.toContain('pan state update');
    });
  });
}
