import { createFolder } from '@pan/fixtures';
import { loadPrompts } from '@pan/prompts';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { hostNamed, hosts } from '../src/index.ts';

function installed(host, project = createFolder()) {
  const files = Object.entries(host.render(loadPrompts(), { pan: 'the-pan', hook: 'pan-hook' }));
  return project.write(Object.fromEntries(files.map(([path, text]) => [`${host.layout.projectFolder}/${path}`, text])));
}

const requestIn = ({ root }) => ({
  command: 'exec-phase',
  args: ['2', '$&'],
  root,
  env: { HOME: createFolder().root },
});

describe.each(hosts)('$title', (host) => {
  test('is launched with no bypass and no trust, and with a model only if given one', () => {
    const request = requestIn(installed(host));
    const { argv, env } = host.launch(request);
    const granting = /dangerous|bypass|trust|yolo|allow.all|--auto\b|full-access|--model/i;
    expect([...argv, ...Object.keys(env)].filter((word) => granting.test(word))).toEqual([]);
    expect(host.launch({ ...request, model: 'm' }).argv).toContain('--model=m');
  });

  test('is launched in a way of its own for each grade of autonomy, and by default in the middle one', () => {
    const request = requestIn(installed(host));
    const grades = ['read-only', 'workspace', 'full'].map((autonomy) => host.launch({ ...request, autonomy }));
    expect(new Set(grades.map((launch) => JSON.stringify(launch))).size).toBe(3);
    expect(host.launch(request)).toEqual(grades[1]);
  });

  test("names the session's own agent, and not its starter's", () => {
    const request = { ...requestIn(installed(host)), env: { PAN_AGENT: 'pan-executor' } };
    expect(host.launch({ ...request, agent: 'pan-reviewer' }).env.PAN_AGENT).toBe('pan-reviewer');
    expect(host.launch(request).env).not.toHaveProperty('PAN_AGENT');
  });

  test.each([0, 1, null])('that says nothing and ends with %j has failed', (exitCode) => {
    const result = host.readResult({ lines: ['a warning', 'null', '{"cut'], exitCode, stderr: 'Why' });
    expect(result).toEqual({ ok: false, text: '', error: expect.stringContaining('Why') });
  });
});

describe.each(hosts.slice(1))('for $title, PAN expands the command', (host) => {
  test("as it is installed, with the user's edits and line endings", () => {
    const project = installed(host);
    const file = `${host.layout.projectFolder}/${host.layout.commandFile('exec-phase')}`;
    project.write({ [file]: `\uFEFF${project.read(file).replace('Have a', 'Mine. Have a').replaceAll('\n', '\r\n')}` });
    const { stdin } = host.launch({ ...requestIn(project), notes: '$ARGUMENTS {{args}}' });
    expect(stdin).toMatch(/^Wherever.*the-pan[\s\S]*Mine\. .*are: 2 \$&[\s\S]*\$ARGUMENTS \{\{args\}\}$/);
  });

  test('or says that it is not installed', () => {
    expect(() => host.launch(requestIn(createFolder()))).toThrow(expect.objectContaining({ code: 'not_installed' }));
  });
});

test('a prompt keeps its quotes and backslashes in TOML', () => {
  const body = 'a \\n \\" """ """" \'\'\' "';
  const prompts = { agents: [{ name: 'a', description: 'd', body }], commands: [] };
  const { developer_instructions } = parse(hostNamed('codex').render(prompts, { pan: 'pan' })['agents/a.toml']);
  expect(developer_instructions).toContain(`${body}\n`);
});

test('OpenCode has failed if it ends in the middle of a turn, and what it spent still counts', () => {
  const tokens = { input: 70, output: 15, reasoning: 5, cache: { read: 30, write: 0 } };
  const lines = ['agent_step_finish', 'step_finish'].map((type) =>
    JSON.stringify({ type, part: { reason: 'tool-calls', cost: 1, tokens } }),
  );
  expect(hostNamed('opencode').readResult({ lines, exitCode: 0, stderr: '' })).toMatchObject({
    ok: false,
    costUsd: 2,
    tokens: { input: 140, cache_read: 60, cache_write: 0, output: 40 },
  });
});
