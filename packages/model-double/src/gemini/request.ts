import { openingOf, textOf } from '../content.ts';
import { type Conversation, historyOf } from '../conversation.ts';

interface Part {
  text?: string;
  functionCall?: { name: string; args?: object };
  functionResponse?: { response: { output?: string; error?: string } };
}

interface Turn {
  role: 'user' | 'model';
  parts: Part[];
}

interface GenerateRequest {
  contents: Turn[];
  systemInstruction?: Pick<Turn, 'parts'>;
  tools?: { functionDeclarations?: { name: string }[] }[];
  generationConfig?: { thinkingConfig?: { thinkingLevel?: string } };
}

export function readRequest(body: unknown, path: string): Conversation {
  const { contents, systemInstruction, tools = [], generationConfig } = body as GenerateRequest;
  const isModels = ({ role }: Turn): boolean => role === 'model';
  return {
    model: path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf(':')),
    effort: generationConfig?.thinkingConfig?.thinkingLevel?.toLowerCase(),
    system: textOf(systemInstruction?.parts),
    prompt: textOf(openingOf(contents, isModels).flatMap(({ parts }) => parts)),
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    turn: contents.filter(isModels).length,
    results: contents
      .flatMap(({ parts }) => parts.flatMap(({ functionResponse }) => functionResponse?.response ?? []))
      .map(({ output, error }) => ({ text: error ?? output ?? '', isError: error !== undefined })),
    history: historyOf(contents, isModels, ({ parts }) => parts.map(textIn)),
  };
}

function textIn({ text, functionCall: call, functionResponse: result }: Part): string {
  if (call) return `${call.name} ${JSON.stringify(call.args)}`;
  return text ?? result?.response.error ?? result?.response.output ?? '';
}
