import { expect, test } from 'vitest';
import { panJson } from '../pan.ts';
import { kiln, PLAN, PLAN_FILE } from './project.ts';

const SHIP = ['milestone', 'complete', 'v1.0', '--archive-phases'];
const FORCE = ['--force', '--reason', 'Enough'];
const FINISHED = {
  '.planning/ROADMAP.md': '- [x] **Phase 1: Clay**\n',
  '.planning/config.json': '{ "workflow": { "no_tests": true, "verifier": false } }',
  '.planning/phases/01-clay/01-01-SUMMARY.md': '# Built\n',
};

test('once the last milestone has shipped, the next step is a new milestone', async () => {
  const { root } = kiln(FINISHED);
  expect((await panJson(root, ['next'])).json.command).toBe('/pan:milestone-done');
  expect((await panJson(root, SHIP)).exitCode).toBe(0);
  expect((await panJson(root, ['next'])).json.command).toBe('/pan:milestone-new');
});

test('a forced milestone leaves its unticked phases open, with their plans', async () => {
  const project = kiln({
    '.planning/ROADMAP.md': '- [x] **Phase 1: Clay**\n- [ ] **Phase 2: Glazing**\n',
    '.planning/phases/02-glazing/02-01-PLAN.md': PLAN,
  });
  expect((await panJson(project.root, [...SHIP, ...FORCE])).json.milestone.phases).toBe(1);
  expect(project.exists(PLAN_FILE)).toBe(false);
  expect(project.read('.planning/MILESTONES.md')).not.toContain('Glazing');
  expect((await panJson(project.root, ['status'])).json.phases).toMatchObject([{ number: '02', plans: 1 }]);
});

test('an archive that was cut short is finished by the same command', async () => {
  const project = kiln(FINISHED);
  const steps = [{ kind: 'move', file: '.planning/phases/01-clay', to: '.planning/milestones/v1.0-phases/01-clay' }];
  project.write({
    '.planning/ROADMAP.md': '- ✅ **v1.0** — Phases 1-1 (shipped 2031-05-09)\n\n- [x] **Phase 1: Clay**\n',
    '.planning/.pan-journal': `${JSON.stringify({ command: 'pan milestone complete v1.0', steps, result: { version: 'v1.0' } })}\n`,
  });
  expect((await panJson(project.root, SHIP)).json).toMatchObject({ ok: true, completed: true });
  expect(project.exists('.planning/milestones/v1.0-phases/01-clay/01-01-PLAN.md')).toBe(true);
  expect(project.exists('.planning/.pan-journal')).toBe(false);
});
