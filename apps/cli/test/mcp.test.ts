import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test, vi } from 'vitest';
import { verbs } from '../src/verbs/index.ts';
import { builtShop } from './gates/shop.ts';
import { panJson } from './pan.ts';
import { kiln } from './planning/project.ts';

// These run the build, as a host does.
const bin = (name) => fileURLToPath(new URL(`../dist/${name}.cjs`, import.meta.url));

async function connect({ root }, ...flags) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [bin('pan'), 'mcp', ...flags], cwd: root }),
  );
  onTestFinished(() => client.close());
  const call = async (name, given = {}, options = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: given }, options);
    return { text: content[0].text, isError };
  };
  return { client, call };
}

test('the registry is short enough to go with every request', async () => {
  const { tools } = await (await connect(kiln())).client.listTools();
  expect(tools).toHaveLength(27);
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['next', 'phase_complete', 'merge_request']));
  expect(JSON.stringify(tools).length).toBeLessThan(15_000);
});

test('with --all, each verb that an agent may use is one tool, marked read-only as the table has it', async () => {
  const { client } = await connect(kiln(), '--all');
  const { tools } = await client.listTools();
  const offered = verbs.filter(
    ({ name, personOnly, summary }) =>
      !personOnly && !summary.startsWith('The same as') && !/^(demo|mcp|harness)/.test(name),
  );
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
    offered.map(({ name, readOnly }) => [name.replace(/[ -]/g, '_'), readOnly === true]),
  );
  const parameters = tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties));
  expect(parameters).toContain('phase');
  expect(parameters.filter((name) => ['force', 'accept'].includes(name))).toEqual([]);
  expect(client.getServerCapabilities().tools.listChanged).toBe(false);
});

test('a tool answers as pan-tools does, and stores text as it was given', async () => {
  const project = kiln();
  const { call } = await connect(project, '--all');
  const { json } = await panJson(project.root, ['init', 'plan-phase', '1']);
  expect(JSON.parse((await call('init', { step: 'plan-phase', subject: ['1'] })).text)).toEqual(json);
  expect(await call('init', { step: 'progress' })).toMatchObject({ isError: false });
  expect(await call('state_add_decision', { summary: '--force $(fire)' })).toMatchObject({ isError: false });
  expect(project.read('.planning/STATE.md')).toContain('--force $(fire)');
});

test("a refusal and a bad call are errors, and a person's flag cannot be smuggled in", async () => {
  const project = kiln();
  const { call } = await connect(project);
  const [phase] = Object.keys(verbs.find(({ name }) => name === 'phase complete').args);
  const complete = (given) => call('phase_complete', given);
  expect(await complete({ [phase]: 1 })).toEqual({ isError: true, text: expect.stringContaining('summary_missing') });
  expect(await complete({ [phase]: 9 })).toEqual({ isError: true, text: expect.stringContaining('"fix":') });
  expect(await complete({ [phase]: 1, force: true, reason: 'Fine' })).toMatchObject({ isError: true });
  expect(await complete({ [phase]: '1 --force --reason=Fine' })).toMatchObject({ isError: true });
  await expect(call('phase_approve', { [phase]: 1 })).rejects.toThrow('not found');
  expect(project.git('status', '--short')).toBe('');
});

test('the gate runs real tests through the server, and reports progress', async () => {
  const { call } = await connect(builtShop());
  const [phase] = Object.keys(verbs.find(({ name }) => name === 'phase gate').args);
  const onprogress = vi.fn();
  const { text } = await call('phase_gate', { [phase]: 1 }, { onprogress });
  expect(JSON.parse(text)).toMatchObject({ ok: true, facts: { tests: { status: 'passed' } } });
  expect(onprogress).toHaveBeenCalled();
});

test.each([
  ['the end of its input', (server) => server.stdin.end()],
  ['SIGTERM', (server) => server.kill('SIGTERM')],
])('it declines server/discover, prints only protocol, and ends on %s', async (_, end) => {
  const server = spawn(process.execPath, [bin('pan-tools'), 'mcp'], { cwd: kiln().root });
  let printed = '';
  server.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  const send = (id, method, params) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  send(1, 'server/discover', { _meta: { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' } });
  send(2, 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  await vi.waitUntil(() => printed.split('\n').length > 2, 30_000);
  end(server);
  expect(await once(server, 'close')).toEqual([0, null]);
  expect(printed.split('\n').map((line) => line && JSON.parse(line))).toMatchObject([
    { id: 1, error: { code: -32601 } },
    { id: 2, result: { protocolVersion: '2025-06-18' } },
    '',
  ]);
});

test('a flag that takes JSON takes an object as well as its text', async () => {
  const { call } = await connect(kiln(), '--all');
  const resolve = (metadata) => call('resolve_model', { agent: 'pan-plan-checker', metadata });
  expect(await resolve({ attempt: 2 })).toEqual(await resolve('{"attempt":2}'));
  expect(await resolve({ attempt: 2 })).not.toEqual(await resolve({}));
});
