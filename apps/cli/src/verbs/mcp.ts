import { defineVerb, type Verb } from '../verb.ts';

/** Takes the table as a function, because it is part of it. */
export function mcp(table: () => readonly Verb[]): Verb {
  return defineVerb({
    name: 'mcp',
    summary: 'Serve these verbs to a host, as an MCP server on stdin and stdout',
    async run(_, context) {
      const { serve } = await import('../mcp/serve.ts');
      await serve(table(), context);
      // A result would be printed among the protocol's messages. The process ends once the connection has.
      return new Promise<never>(() => {});
    },
  });
}
