import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { PLANNING } from '../gates/shop.ts';
import { ask } from './forms.ts';

test('a setting is taken if the models heed it, and refused if they would not', async () => {
  const project = createRepo(PLANNING);
  await ask(project, 'config-set routing.models.fast a/b');
  await ask(project, 'config-set model_overrides.pan-executor fast');
  await ask(project, 'config-set effort_overrides.pan-executor max');
  expect(await ask(project, 'resolve-model pan-executor')).toMatchObject({ model: 'a/b', effort: 'max' });
  for (const line of ['effort_overrides.pan-executor huge', 'routing.models.quick a/b', 'routing.strategy smart'])
    expect((await ask(project, `config-set ${line}`)).error?.message, line).toContain('one of');
});

test("chosen standards reach the plan checker, beside the project's own", async () => {
  const project = createRepo({ ...PLANNING, '.planning/phases/01-clear/01-01-plan.md': '' });
  await ask(project, 'standards select wcag');
  project.write({
    '.planning/standards.md': `${project.read('.planning/standards.md')}| House style | All | Tabs |\n`,
  });
  await ask(project, 'standards select owasp-top-10 WCAG');
  expect((await ask(project, 'standards select iso')).error.fix).toContain('wcag');
  const { standards } = await ask(project, 'standards list');
  expect(standards.filter(({ chosen }) => chosen).map(({ id }) => id)).toEqual(['owasp-top-10', 'wcag']);
  expect((await ask(project, 'brief pan-plan-checker --phase 1')).text).toMatch(/WCAG 2.2.*House style.*OWASP/s);
});

test('an empty folder named .git is no repository, and nothing is kept in it', async () => {
  const folder = createFolder({ '.git/placeholder': '', 'app/.planning/roadmap.md': '### Phase 1: A\n' });
  expect((await ask({ root: folder.path('app') }, 'next')).action).toBe('plan');
  expect(folder.exists('.git/pan')).toBe(false);
});

test('one common word does not make two failures alike', async () => {
  const trigger = 'I wrote Tip with a capital T and it says expected Item';
  const project = createRepo({
    '.planning/debug/resolved/tip.md': `---\nstatus: resolved\ntrigger: ${trigger}\n---\n`,
  });
  const similar = async (words) => JSON.stringify(await ask(project, 'debug similar', words));
  expect(await similar('An item of 19.99 is charged as 19.98')).not.toContain('tip.md');
  expect(await similar('Tax with a capital T says no')).toContain('tip.md');
});
