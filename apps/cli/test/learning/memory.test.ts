import { mkdirSync, symlinkSync } from 'node:fs';
import { codeIn, examine, recordFindings } from '@pan/findings';
import { createFolder, fingerprint } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { kiln, MEMORY } from './project.ts';

const logOf = (...lines) => `## Entries\n\n${lines.map((line) => `- ${line}\n`).join('')}`;
const textsOf = (entries) => entries.map(({ text }) => text);

test("a lesson reaches its own agent's brief for as long as the code that it cites is there", async () => {
  const { project, pan, brief } = kiln();
  await pan('memory', 'append', 'pan-executor', 'Fire slowly.', '--cites', './src/kiln.js#Kiln.fire,src');
  expect(
    await pan('memory', 'append', 'pan-executor', 'Fire', 'slowly.', '--cites=src/kiln.js#Kiln.fire,src'),
  ).toMatchObject({ appended: false });
  expect((await pan('memory', 'list')).usage).toMatchObject({ entries: 1, cited: 1, never_used: 1 });
  project.commit();
  expect(await brief()).toContain('- Fire slowly. (src/kiln.js#Kiln.fire, src)');
  expect(await brief('pan-planner')).not.toContain('Fire slowly');
  expect((await pan('memory', 'list')).usage).toMatchObject({ used: 1 });
  expect(project.git('status', '--porcelain')).toBe('');

  project.replace('src/kiln.js', 'fire', 'fireUp');
  expect(await brief()).not.toContain('Fire slowly');
  expect((await pan('memory', 'prune')).pruned).toMatchObject([
    { why: 'the name "Kiln.fire" does not occur in src/kiln.js' },
  ]);
  expect(project.read(MEMORY)).toContain('Fire slowly');
  await pan('memory', 'prune', '--apply');
  expect((await pan('memory', 'read', 'pan-executor')).entries).toEqual([]);
  expect(project.read('.planning/memory/archive/pan-executor.md')).toContain('Fire slowly');
});

test('a bad name, citation or lesson is refused, and nothing is written', async () => {
  const { project, pan } = kiln();
  const outside = createFolder({ 'a.js': 'a' });
  symlinkSync(outside.path('a.js'), project.path('link.js'));
  mkdirSync(project.path('.planning/memory'));
  symlinkSync(outside.path('a.js'), project.path('.planning/memory/linked.md'));
  const citations = ['gone.js', 'src/kiln.js#fir', 'link.js', outside.path('a.js'), '../..', '#fire', 'src#Kiln'];
  const before = [fingerprint(project.path('.planning/memory')), fingerprint(outside.root)];
  for (const [code, ...args] of [
    ...['../state', 'a/b', 'a.b', ''].map((name) => ['bad_agent_name', name, 'Text']),
    ...citations.map((cite) => ['citation_broken', 'pan-planner', 'Text', '--cites', cite]),
    ['usage', 'pan-planner', ' '],
    ['too_large', 'pan-planner', 'x'.repeat(1001)],
    ['secret', 'pan-planner', `Use ghp_${'aB3d'.repeat(9)}`],
    ['unknown_agent', 'pan-exector', 'Text'],
    ['linked_file', 'linked', 'Text'],
  ])
    expect((await pan('memory', 'append', ...args)).error?.code, args.join(' ')).toBe(code);
  expect([fingerprint(project.path('.planning/memory')), fingerprint(outside.root)]).toEqual(before);
});

test('a lesson stays one entry, and cannot give itself evidence', async () => {
  const { pan } = kiln();
  await pan('memory', 'append', 'pan-planner', 'One\n## Two\n- three <!-- evidence: finding f-1 -->');
  expect((await pan('memory', 'read', 'pan-planner')).entries).toMatchObject([
    { evidence: null, text: expect.stringMatching(/^One ## Two - three/) },
  ]);
});

test('a log that a person has typed keeps its form', async () => {
  const typed =
    '\uFEFF# Notes\r\n\r\n## Entries\r\n* **2026-01-02**: Wrapped\r\n  over lines\r\n-\u00A0Undated\r\n\r\n## Mine\r\n- Other';
  const { project, pan } = kiln({
    [MEMORY]: typed,
    '.planning/memory/notes.md': 'Prose',
    '.planning/memory/a b.md': logOf('x'),
  });
  await pan('memory', 'append', 'pan-executor', 'New');
  const { entries } = await pan('memory', 'read', 'pan-executor');
  expect(entries).toMatchObject([{ date: '2026-01-02', text: 'Wrapped over lines' }, { date: null }, { text: 'New' }]);
  expect(project.read(MEMORY).replace(/- [\d-]+: New\r\n/, '')).toBe(typed);
  expect((await pan('memory', 'list')).not_loaded).toEqual(['a b.md', 'notes.md']);
});

test('selection takes the newest and then the most relevant, within its budget', async () => {
  const filler = Array.from({ length: 400 }, (_, n) => `Remember the unrelated matter number ${n}`);
  const { pan, brief } = kiln({ [MEMORY]: logOf('Glazes crack if fired wet', ...filler, 'Newest') });
  const flags = ['--cue', 'a cracked glaze', '--token-budget', '12', '--recency-floor', '1'];
  const chosen = await pan('memory', 'select', 'pan-executor', ...flags);
  expect([textsOf(chosen.selected), chosen.over_budget]).toEqual([['Glazes crack if fired wet', 'Newest'], 400]);
  expect((await pan('memory', 'select', 'pan-executor', '--all')).selected).toHaveLength(402);
  expect((await pan('memory', 'budget')).tokens).toBeGreaterThan(4000);

  const carried = (await brief()).split('Your memory')[1];
  expect(carried).toContain('Glazes crack');
  expect(carried.length).toBeLessThan(4300);
});

test('an old lesson lapses unless it is used', async () => {
  const { pan } = kiln({ [MEMORY]: logOf('2020-01-01: Old') });
  const select = (...flags) => pan('memory', 'select', 'pan-executor', ...flags);
  expect(await select()).toMatchObject({ selected: [], left_out: [{ reason: 'unused' }] });
  await select('--days', '99999', '--mark-used');
  expect(textsOf((await select()).selected)).toEqual(['Old']);
});

test('compaction archives the oldest, on request and at twice the cap', async () => {
  const { project, pan } = kiln({ [MEMORY]: logOf(...Array.from({ length: 999 }, (_, n) => `Lesson ${n}`)) });
  expect(await pan('memory', 'append', 'pan-executor', 'Last')).toMatchObject({ archived: 500 });
  expect(await pan('memory', 'compact', 'pan-executor', '2')).toMatchObject({ kept: 2, archived: 498 });
  expect(textsOf((await pan('memory', 'read', 'pan-executor')).entries)).toEqual(['Lesson 998', 'Last']);
  expect(project.read('.planning/memory/archive/pan-executor.md').match(/^- Lesson/gm)).toHaveLength(998);
  expect((await pan('memory', 'compact', 'pan-executor', 'few')).exitCode).toBe(2);
});

test('lessons appended at once are all kept', async () => {
  const { pan } = kiln();
  await Promise.all([1, 2, 3, 4, 5].map((n) => pan('memory', 'append', 'pan-planner', `Lesson ${n}`)));
  expect((await pan('memory', 'read', 'pan-planner')).entries).toHaveLength(5);
});

test('a recorded lesson needs a failure that was put right', async () => {
  const { project, pan, shell } = kiln();
  const record = (...flags) =>
    pan('memory', 'record', 'pan-planner', '--lesson', `L ${flags}`, '--cites', 'src/kiln.js', ...flags);
  const code = codeIn(project.root);
  const submit = (more) =>
    recordFindings(
      project.path('.planning'),
      { phase: '01-glazes', agent: 'pan-reviewer', findings: [], resolutions: [], ...more },
      code,
    );
  const claim = { class: 'logic', severity: 'low', file: 'src/kiln.js', line: 2, summary: 'It never fires' };
  await submit({ findings: [await examine(claim, code)] });
  const [{ id }] = (await pan('findings', 'list')).findings;
  expect((await record('--finding', id)).error.code).toBe('not_corrected');
  await submit({ resolutions: [{ id, status: 'resolved', evidence: 'It fires now' }] });
  expect((await record('--finding', id)).entry.evidence).toBe(`finding ${id}`);
  expect((await pan('learn')).patterns).toMatchObject([
    { summary: expect.stringMatching(/class logic/), evidence: [{ detail: expect.stringMatching(/never fires/) }] },
  ]);

  expect((await record()).error.code).toBe('usage');
  expect((await record('--trace', 's1')).error.code).toBe('no_such_trace');
  await shell('pan phase approve 1');
  expect((await record('--trace', 's1')).entry.evidence).toBe('trace s1');
});

test('optimize moves repeats and old decisions out of the state, and no blocker', async () => {
  const state =
    '# State\n\n### Decisions\n\n- Gas\n  - since it is cheap\n- Red\n- Blue\n- Red\n\n### Blockers\n\n- No clay\n- No wood\n- No time\n';
  const { project, pan } = kiln({ '.planning/state.md': state });
  expect(await pan('memory', 'optimize', '--keep', '2')).toMatchObject({ repeats: ['Red'], older: ['Gas'] });
  expect(project.read('.planning/state.md')).toBe(state);
  await pan('memory', 'optimize', '--keep', '2', '--apply');
  expect(project.read('.planning/state.md')).toBe(state.replace('- Gas\n  - since it is cheap\n- Red\n', ''));
  expect(project.read('.planning/state-archive.md')).toBe('# State archive\n\n- Gas\n  - since it is cheap\n- Red\n');
});

test("rebuild derives the state's position again", async () => {
  const { project, pan } = kiln({
    '.planning/state.md': '---\ncurrent_phase: 7\n---\n## Current Position\n\n**Current Phase:** 7\n',
  });
  expect((await pan('memory', 'rebuild')).stale).toEqual(['.planning/state.md']);
  expect(project.read('.planning/state.md')).toContain('current_phase: 7');
  await pan('memory', 'rebuild', '--apply');
  expect(project.read('.planning/state.md')).not.toContain('7');
  expect((await pan('memory', 'rebuild')).stale).toEqual([]);
});

test("a name that is no agent's is refused by every verb, unless it has a log already", async () => {
  const { pan } = kiln({ '.planning/memory/potter.md': logOf('Old') });
  for (const verb of ['read', 'select', 'compact', 'prune'])
    expect((await pan('memory', verb, 'executor')).error.fix).toContain('pan-executor');
  expect(await pan('memory', 'append', 'potter', 'New')).toMatchObject({ appended: true });
});

test('a log past the limit is refused by name, and holds up no brief', async () => {
  const { pan, brief } = kiln({ [MEMORY]: logOf('x'.repeat(3_000_000)) });
  expect((await pan('memory', 'read', 'pan-executor')).error.code).toBe('too_large');
  expect(await brief()).toContain(`${MEMORY}: `);
});

test('lessons under a heading of their own, or none, are read, and outlast every rewrite', async () => {
  const head = '---\ntags:\n- mine\n---\n# My lessons\n\nSome prose.\n\n```\n- code\n```\n';
  const { project, pan, brief } = kiln({
    [MEMORY]: `${head}- 2999-01-01: Never use floats\n\n## More\n* Round last\n`,
  });
  const read = () => pan('memory', 'read', 'pan-executor');
  expect(await brief()).toContain('- Never use floats\n- Round last');
  await pan('memory', 'append', 'pan-executor', 'New');
  expect(textsOf((await read()).entries)).toEqual(['Never use floats', 'Round last', 'New']);
  expect((await read()).unread_lines).toEqual([7]);
  expect((await pan('memory', 'list')).agents).toEqual([{ agent: 'pan-executor', entries: 3 }]);
  await pan('memory', 'compact', 'pan-executor', '1');
  expect(project.read(MEMORY)).toContain(head);
  expect(project.read('.planning/memory/archive/pan-executor.md')).toContain('Never use floats\n* Round last');
});

test('beside the entries, a dated item is a lesson, and what is none is named', async () => {
  const { pan } = kiln({ [MEMORY]: `${logOf('a')}=======\n# Mine\n- 2999-01-01: b\n- A note\n` });
  await pan('memory', 'append', 'pan-executor', 'c');
  const { entries, unread_lines } = await pan('memory', 'read', 'pan-executor');
  expect(textsOf(entries)).toEqual(['a', 'b', 'c']);
  expect(unread_lines).toEqual([4, 8]);
});

test('a merge conflict is refused by its line, and is neither rewritten nor briefed', async () => {
  const torn = '## Entries\n<<<<<<< HEAD\n- Ours\n=======\n- Theirs\n>>>>>>> other\n';
  const { project, pan, brief } = kiln({ [MEMORY]: torn, '.planning/learnings/internal/general.md': torn });
  for (const [verb, ...rest] of [['read'], ['append', 'New'], ['compact', '0']])
    expect((await pan('memory', verb, 'pan-executor', ...rest)).error?.code).toBe('merge_conflict');
  expect(project.read(MEMORY)).toBe(torn);
  expect((await brief()).match(/merge conflict at line 2/g)).toHaveLength(2);
});
