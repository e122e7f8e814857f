import { jsonl } from '../inputs/records.ts';
import { upTo } from '../inputs/shape.ts';
import type { Case } from './case.ts';
import { planned } from './stages.ts';

const HELLO = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };

const call = (name: string, given = {}): object => ({ method: 'tools/call', params: { name, arguments: given } });

/** A server's whole life: the handshake, these requests, and the end of its input once all are answered. */
function serving(name: string, requests: object[]): Case {
  const messages = [
    { id: 0, method: 'initialize', params: HELLO },
    { method: 'notifications/initialized' },
    ...requests.map((request, index) => ({ id: index + 1, ...request })),
  ];
  const answers = requests.length + 1;
  return {
    kind: 'mcp',
    name: `mcp: ${name}`,
    stage: planned,
    line: 'pan mcp',
    input: jsonl(messages.map((message) => ({ jsonrpc: '2.0', ...message }))),
    hangUpOn: new RegExp(`^(?:.*\\n){${answers}}`),
    says: new RegExp(`^(?:\\{"result":(?!.*"isError":true).*\\n){${answers}}`),
  };
}

export const MCP: Case[] = [
  serving('the list of tools', [{ method: 'tools/list' }]),
  serving('status', [call('status')]),
  serving('state_update', [call('state_update', { field: 'Status', value: 'Paused' })]),
  serving(
    'next, 20 times',
    upTo(20).map(() => call('next')),
  ),
];
