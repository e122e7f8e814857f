import { refusal } from './reply.ts';
import { cueOf, type Script } from './script.ts';
import type { Answer, Call, Source } from './source.ts';
import { PLAIN_USAGE, type Usage } from './usage.ts';

export interface ScriptOptions {
  /** The tokens to report for an answer, by how many requests came before it. A step's own `usage` wins. */
  usage?(index: number): Usage;
}

export function scripted(script: Script, { usage = () => PLAIN_USAGE }: ScriptOptions = {}): Source {
  let requests = 0;
  return ({ protocol, path, body, conversation }: Call): Answer => {
    const used = usage(requests++);
    const aside = protocol.aside?.(body, path, used);
    if (aside) return { reply: aside, aside: true };

    const cue = cueOf(script, conversation);
    const written = script[cue.scene]?.steps[cue.turn];
    const step = typeof written === 'function' ? written(conversation) : written;
    if (!step) return { reply: refusal(400, `The script has no step for turn ${cue.turn} of this conversation.`) };
    if ('fail' in step)
      return { reply: { ...refusal(step.fail, 'A scripted failure.', step.error), headers: step.headers }, step };
    return { reply: protocol.answer(step, conversation, { ...used, ...step.usage }), step };
  };
}
