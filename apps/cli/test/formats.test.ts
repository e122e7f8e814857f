import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder } from '@pan/fixtures';
import { formatReport } from '@pan/gates';
import { expect, test } from 'vitest';
import { replaying } from '../../../packages/model-double/src/index.ts';
import { client } from '../../../packages/model-double/test/stand-in.ts';
import { panInstall } from '../../installer/test/installer.ts';
import { panJson } from './pan.ts';
import { FORMATS, storedProject } from './stored.ts';

function stored(format) {
  const project = format === 'history' ? storedProject() : storedProject(format);
  const env = { HOME: project.path('.git/home'), PATH: process.env.PATH };
  const pan = async (line) => (await panJson(project.root, line.split(' '), { env })).json;
  return { project, pan };
}

const opens = {
  async history({ project, pan }) {
    // With the plan committed after its code, only the pin knows where the phase began.
    const base = 'aebfc614c43ecdc8ac16ded007e82f3492a6620e';
    project.git('reset', '--quiet', base);
    project.git('add', 'src', 'test');
    project.git('commit', '--quiet', '--message=Print receipts');
    project.commit('Plan receipts');
    expect(await pan('phase gate 2')).toMatchObject({ ok: true, base, facts: { freshness: { status: 'passed' } } });
    expect((await pan('status')).phases.map(({ status }) => status)[0]).toBe('Complete');
  },
  async 'planning-1'({ pan }) {
    expect(await pan('state snapshot')).toMatchObject({
      decisions: ['Amounts are in cents'],
      blockers: ['No printer to try'],
    });
    expect(await pan('config-get workflow.mutation_gate')).toBe('report');
    expect(await pan('list-todos')).toMatchObject({ todos: [{ title: 'Round half to even', area: 'basket' }] });
    expect(await pan('debug check the-total-is-a-cent-short')).toMatchObject({ ok: true });
    expect(await pan('uat start 1')).toMatchObject({ gaps: [{ reported: 'It took off 9 percent' }] });
    expect(await pan('knowledge discuss 2')).toMatchObject({ turns: 1 });
    expect(await pan('resume')).toMatchObject({ notes: [{ text: '## Next\n\n- Complete phase 2' }] });
    expect(await pan('health')).toMatchObject({ status: 'healthy' });
  },
  async 'findings-1'({ pan }) {
    expect((await pan('findings list')).findings).toMatchObject([
      { id: 'f-341e7ce0', status: 'open', severity: 'high', file: 'src/receipt.js', line: 3 },
      { id: 'f-bb641210', status: 'dismissed', disposition: { reason: 'It is clear enough' } },
    ]);
    await pan('findings record .planning/phases/02-receipts/02-review.md --phase 2');
    expect((await pan('findings list')).findings.map(({ status }) => status)).toEqual(['open', 'dismissed']);
  },
  async 'test-run-1'({ pan }) {
    expect((await pan('test run --phase 2')).baseline).toMatchObject({ recorded_at: '2027-01-02T12:39:01.772Z' });
  },
  async 'report-1'({ project }) {
    const report = JSON.parse(project.read('report.json'));
    for (const format of ['text', 'markdown', 'sarif'])
      expect(formatReport(report, format)).toContain('basket.test.js');
  },
  async 'blackbox-1'({ pan }) {
    expect(await pan('autodev replay')).toMatchObject({ ok: true, stop_reason: 'complete' });
    expect(await pan('autodev report')).toMatchObject({ headline: 'Both phases are complete' });
  },
  async 'cost-1'({ pan }) {
    const tokens = { input: 1000, output: 200, cache_read: 5000, cache_write: 300 };
    expect((await pan('cost report')).by).toMatchObject({ phase: [{ name: '2', tokens, usd: 0.008625 }] });
  },
  async 'campaign-1'({ pan }) {
    expect(await pan('conductor status')).toMatchObject({ phases: [{ spawns: { used: 1 }, points: { used: 4 } }] });
    expect(await pan('bus drain lessons')).toMatchObject({ entries: [{ payload: 'Amounts are whole cents' }] });
  },
  async 'learning-1'({ pan }) {
    expect(await pan('learn')).toMatchObject({ patterns: [{ id: 'P-801f57', count: 1 }] });
    expect(await pan('learn list-promoted')).toMatchObject({ learnings: [{ rule: 'Mend, and never force.' }] });
    expect(await pan('optimize revert')).toMatchObject({ id: 'A-1', reverted: true });
    expect(await pan('memory read pan-executor')).toMatchObject({ entries: [{ cites: ['src/basket.js#total'] }] });
  },
  async 'experiment-1'({ pan }) {
    const { root } = createFolder();
    cpSync(join(FORMATS, 'experiment-1'), root, { recursive: true });
    expect(await pan(`experiment status double --root ${root}`)).toMatchObject({
      stop_reason: 'circuit_breaker',
      points: 20,
      cost_usd: 1,
    });
  },
  async 'harvest-1'({ pan }) {
    expect((await pan('learn --experiment double')).patterns[0]).toMatchObject({ kind: 'error', count: 3 });
  },
  async 'install-1'({ project }) {
    await panInstall(project.root, ['--claude', '--codex', '--local']);
    await panInstall(project.root, ['--claude', '--codex', '--local', '--uninstall']);
    const left = project.git('ls-files', '--others').split('\n');
    expect(Object.fromEntries(left.map((file) => [file, project.read(file)]))).toEqual({
      '.claude/settings.json': '{ "permissions": { "allow": ["Bash(ls)"] } }\n',
      '.codex/config.toml': 'model = "mine"\n',
      'AGENTS.md': '# Our own rules\n',
    });
  },
  async 'harness-log-1'({ pan }) {
    expect(await pan('harness report run.json')).toMatchObject({ ok: true, rows: [{ counts: { passed: 3 } }] });
  },
  async 'cassette-1'({ project }) {
    const { ask } = await client(await replaying(project.path('cassette.json')));
    expect(await ask('You review code', 'Review cart.js')).toBe('A scripted answer');
  },
};

test.each(readdirSync(FORMATS).filter((name) => name !== 'README.md'))('%s opens whole', (format) =>
  opens[format](stored(format)),
);
