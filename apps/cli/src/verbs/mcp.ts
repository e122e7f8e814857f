import { defineVerb, type Verb } from '../verb.ts';

/** Takes the table as a function, because it is part of it. */
export function mcp(table: () => readonly Verb[]): Verb {
  return defineVerb({
    name: 'mcp',
    summary: 'Serve the main verbs to a host, as an MCP server on stdin and stdout',
    flags: { all: { type: 'boolean', summary: 'Offer every verb that an agent may use' } },
    async run({ all }, context) {
      const { toolsOf } = await import('../mcp/tools.ts');
      const { serve } = await import('../mcp/serve.ts');
      await serve(toolsOf(table(), { all }), context);
      // A result would be printed among the protocol's messages. The process ends once the connection has.
      return new Promise<never>(() => {});
    },
  });
}
