import {
  type CallToolResult,
  fromJsonSchema,
  type jsonSchemaValidator,
  McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/server/validators/ajv';
import { version } from '../../package.json';
import { describeFailure } from '../failure.ts';
import type { VerbContext } from '../verb.ts';
import type { Tool } from './tools.ts';

const INSTRUCTIONS =
  "PAN's verbs, for a project planned in .planning/. `next` names the step that is due. " +
  'Only `phase_complete` completes a phase. Overrides and approvals are for the user, in their own terminal.';

const ajv = new AjvJsonSchemaValidator();

/** A host waits for the server at each start, and a session calls few of its tools. */
const compileOnCall: jsonSchemaValidator = {
  getValidator: (schema) => (input) => ajv.getValidator<never>(schema)(input),
};

/** Serves the tools on stdin and stdout, until the client hangs up or `context.signal` aborts. */
export async function serve(tools: readonly Tool[], context: VerbContext): Promise<void> {
  const server = new McpServer(
    { name: 'pan', version },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const tool of tools) {
    const { summary, readOnly = false } = tool.verb;
    const inputSchema = fromJsonSchema<Record<string, unknown>>(tool.inputSchema, compileOnCall);
    const annotations = { readOnlyHint: readOnly, openWorldHint: false };
    server.registerTool(tool.name, { description: summary, inputSchema, annotations }, (given, request) =>
      call(tool, given, contextOf(request, context)),
    );
  }
  context.signal.addEventListener('abort', () => server.close());
  await server.connect(new StdioServerTransport());
}

async function call(
  { verb, inputOf }: Tool,
  given: Record<string, unknown>,
  context: VerbContext,
): Promise<CallToolResult> {
  try {
    const result = await verb.run(inputOf(given), context);
    return answer(result ?? null, verb.holds?.(result) ?? true);
  } catch (thrown) {
    return answer({ ok: false, error: describeFailure(thrown, context.signal).error }, false);
  }
}

/** What `pan-tools` prints, marked as an error where it would not exit 0. */
function answer(json: unknown, holds: boolean): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(json) }], isError: !holds };
}

function contextOf({ mcpReq }: ServerContext, server: VerbContext): VerbContext {
  const progressToken = mcpReq._meta?.progressToken;
  let count = 0;
  const progress = (message: string): void => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++count, message };
    // A client that has gone away cancels the call through its signal.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  return { ...server, signal: mcpReq.signal, progress, narrate: progress, color: false };
}
