import { checkedStep, checkScript } from './check-script.ts';
import { cutShort, type FaultPlan, rateLimited, scheduleOf, windowClosed } from './faults.ts';
import { eventsOf, jsonReply, type Reply, refusal } from './reply.ts';
import type { Action, Script } from './script.ts';
import type { Answer, Call, Source } from './source.ts';
import { FULL_CONTEXT, Threads } from './threads.ts';
import { PLAIN_USAGE, type Usage } from './usage.ts';

export interface ScriptOptions {
  /** The tokens to report for an answer, by how many requests came before it. A step's own `usage` wins. */
  usage?(index: number): Usage;
  faults?: FaultPlan;
}

export function scripted(script: Script, { usage = () => PLAIN_USAGE, faults = {} }: ScriptOptions = {}): Source {
  checkScript(script);
  const threads = new Threads(script);
  const faultAt = scheduleOf(faults);
  const { seconds = 1 } = faults;
  let requests = 0;
  let opensAt = 0;

  return (call: Call): Answer => {
    const { protocol, conversation } = call;
    if (Date.now() < opensAt * 1000) return { reply: windowClosed(opensAt), fault: 'usage-window' };
    const used = usage(requests++);
    const summary = threads.summary(conversation);
    const aside = summary ? replyTo(call, { say: summary }, used) : protocol.aside?.(call, used);
    if (aside) return { reply: aside, aside: true };

    const cue = threads.cue(conversation);
    const written = script[cue.scene]?.steps[cue.turn];
    const step = typeof written === 'function' ? checkedStep(written(conversation)) : written;
    if (!step) return { reply: refusal(400, `The script has no step for turn ${cue.turn} of this conversation.`) };
    if ('fail' in step) {
      return { reply: { ...refusal(step.fail, 'A scripted failure.', step.error), headers: step.headers }, step };
    }

    const fault = faultAt(cue, step.faults);
    if (fault === 'rate-limit') return { reply: rateLimited(seconds), step, fault };
    if (fault === 'usage-window') {
      opensAt = Math.ceil(Date.now() / 1000 + seconds);
      return { reply: windowClosed(opensAt), step, fault };
    }
    const reply = replyTo(call, step, { ...used, ...step.usage, ...(fault === 'compaction' && FULL_CONTEXT) });
    return { reply: fault === 'cut-stream' ? cutShort(reply) : reply, step, fault };
  };
}

/** Client libraries leave `stream` out when they want one object, and say so in `accept`. */
function replyTo({ protocol, conversation, path, body, headers }: Call, action: Action, usage: Usage): Reply {
  const reply = protocol.answer(action, conversation, usage);
  const { stream = !headers.accept?.includes('application/json') } = body as { stream?: boolean };
  return (protocol.isStreamed?.(path) ?? stream) ? reply : jsonReply(protocol.whole(eventsOf(reply)));
}
