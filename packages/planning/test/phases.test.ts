import { expect, test } from 'vitest';
import { addPhase, checkPlanSet, insertPhase, planSetOf, removePhase } from '../src/index.ts';
import { codes, KILN, plan, ROADMAP, snapshot, tree } from './tree.ts';

const ids = (planning) => planning.phases().map(({ id, name }) => `${id} ${name}`);

test('adds a phase to the checklist, the details and the table', async () => {
  const { planning, read } = tree({ ...KILN, 'ROADMAP.md': `${ROADMAP}\n## Backlog\n\n### Phase 999.1: Shop\n` });
  expect(await addPhase(planning, 'Prüfung $& | x\n### Phase 9: No', 'Pots are checked')).toMatchObject({
    phase_number: '4',
    directory: '.planning/phases/04-prufung-x-phase-9-no',
  });
  expect(ids(planning).slice(2)).toEqual(['3 Firing', '4 Prüfung $& | x ### Phase 9: No']);
  expect(planning.listing('4').entry).toMatchObject({ goal: 'Pots are checked', dependsOn: 'Phase 3' });
  expect(read('ROADMAP.md')).toContain('Fire them\n- [ ] **Phase 4: Prüfung');
  expect(read('ROADMAP.md')).toContain(
    '- |\n| 4. Prüfung $& \\| x ### Phase 9: No | 0/TBD | Not started | - |\n\n## Backlog',
  );
  expect(read('STATE.md')).toContain('Phase: 1 of 4');
});

test("follows the tree's own naming", async () => {
  const { planning } = tree({ 'roadmap.md': '## Phase 01: A\n', 'phases/KILN-01-a/.gitkeep': '' });
  expect(await addPhase(planning, 'B')).toMatchObject({ phase_number: '02', directory: '.planning/phases/KILN-02-b' });
});

test('a phase added after a shipped fold is not put inside it', async () => {
  const { planning } = tree({
    'roadmap.md':
      '## Phases\n\n<details>\n<summary>v1.0 shipped</summary>\n\n### Phase 1: A\n\n</details>\n\n## Progress\n',
  });
  await addPhase(planning, 'B');
  expect(ids(planning)).toEqual(['2 B']);
});

test('inserting after 3 and removing 03.1 leaves the files as they were', async () => {
  const { planning, project } = tree(KILN);
  const before = snapshot(project);
  expect(await insertPhase(planning, '3', 'Urgent')).toMatchObject({
    phase_number: '3.1',
    directory: '.planning/phases/03.1-urgent',
  });
  await removePhase(planning, '03.1');
  expect(snapshot(project)).toEqual(before);
});

test('the tenth insertion is 1.10, after 1.9', async () => {
  const { planning } = tree({ 'roadmap.md': '### Phase 1: A\n### Phase 1.9: B\n### Phase 2: C\n' });
  await insertPhase(planning, '1', 'D');
  expect(ids(planning)).toEqual(['1 A', '1.9 B', '1.10 D', '2 C']);
});

/** Phases named by letter, each numbered by its place and depending on the one before. */
function chain(names) {
  const files = {
    'roadmap.md': `Opens 2031-05-09, takes 04-05 minutes at 3.5 bar. Phases 1-${names.length}.\n\nOrder: ${names.map((_, at) => at + 1).join(' → ')}\n`,
  };
  files['requirements.md'] =
    `| Requirement | Phase | Status |\n|-|-|-|\n| R1 | Phase ${names.length} | Pending |\n| R2 | ${names.length - 1} | Pending |\n`;
  for (const [at, name] of names.entries()) {
    const id = `0${at + 1}`;
    files['roadmap.md'] +=
      `\n### Phase ${at + 1}: ${name}\n**Depends on:** ${at ? `Phase ${at}` : 'Nothing'}\n- [ ] ${id}-01-plan.md\n`;
    const dependsOn = 'def'.includes(name) ? `0${at}-01` : '';
    files[`phases/${id}-${name}/${id}-01-plan.md`] = plan(
      `phase: ${id}-${name}\nplan: 01\ndepends_on: [${dependsOn}]`,
      `See @.planning/phases/${id}-${name}/${id}-context.md, 2031-05-01.`,
    );
    files[`phases/${id}-${name}/${id}-context.md`] = plan(`phase: ${at + 1}`, `# Phase ${at + 1}\n`);
  }
  files['roadmap.md'] += '\n### Phase 999.1: Later\n\n```\n### Phase 5: An example\n```\n';
  return files;
}

test('removing phase 2 of 6 moves each later number once, and nothing else', async () => {
  const { planning, project } = tree(chain([...'abcdef']));
  expect((await removePhase(planning, '2')).kept_in).toBe('.planning/removed/02-b');
  expect(project.exists('.planning/removed/02-b/02-01-plan.md')).toBe(true);
  project.write({ '.planning/removed': null });
  expect(snapshot(project)).toEqual(snapshot(tree(chain([...'acdef'])).project));
});

test('what pointed at the removed phase does not come to point at its successor', async () => {
  const { planning, read } = tree({
    ...KILN,
    'phases/02-glazing/02-01-PLAN.md': '',
    'phases/03-firing/03-01-PLAN.md': plan('depends_on: [02-01]'),
  });
  expect((await removePhase(planning, '2')).unassigned_requirements).toEqual(['GLZ-01', 'GLZ-02']);
  expect(read('REQUIREMENTS.md')).toContain('| GLZ-02 | Phase 2 (removed) | Pending |');
  expect(codes(checkPlanSet(planSetOf(planning, planning.phase('2'))))).toEqual(['error missing_dependency']);
});

test('removing the current phase moves the state to the one that takes its place', async () => {
  const { planning, project } = tree(KILN);
  const before = snapshot(project);
  await expect(removePhase(planning, '1')).rejects.toThrow(/already built/);
  expect(snapshot(project)).toEqual(before);
  await removePhase(planning, '1', { force: true });
  expect(planning.state()).toMatchObject({ currentPhase: '1', currentPhaseName: 'Glazing' });
});

test('the gap stays when phases were inserted under the removed one', async () => {
  const { planning } = tree({ 'roadmap.md': '### Phase 1: A\n### Phase 1.1: B\n### Phase 2: C\n' });
  await removePhase(planning, '1');
  expect(ids(planning)).toEqual(['1.1 B', '2 C']);
});

test('plans that carry only their own number keep it when the phase moves', async () => {
  const files = ['02-PLAN.md', '03-PLAN.md', '03-SUMMARY.md'];
  const { planning } = tree({
    'roadmap.md': ROADMAP,
    ...Object.fromEntries(files.map((name) => [`phases/03-firing/${name}`, ''])),
  });
  await removePhase(planning, '2');
  expect(planning.disk.names(planning.listing('2').directory)).toEqual(files);
});
