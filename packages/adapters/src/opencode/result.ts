import type { HostOutput, HostResult, RateLimit } from '../host.ts';
import { conclude, eventsIn } from '../outcome.ts';
import { unrecordedSession, usageOf } from '../usage/session.ts';
import { TITLE } from './layout.ts';
import { type Author, responseOf, type Step } from './usage.ts';

interface Failure {
  message?: string;
  statusCode?: number;
  responseHeaders?: Record<string, string>;
}

interface Event extends Author {
  type: string;
  timestamp?: number;
  sessionID?: string;
  messageID?: string;
  part: Step & { text?: string; messageID?: string };
  error?: { name: string; data?: Failure };
}

export function readResult(output: HostOutput): HostResult {
  const events = eventsIn<Event>(output.lines);
  const last = (wanted: string): Event | undefined => events.findLast(({ type }) => type === wanted);
  const session = events.find(({ sessionID }) => sessionID)?.sessionID;
  // PAN's plugin prints the steps of agents, and the agent and model of each message.
  const steps = events.filter(({ type }) => /^(agent_)?step_finish$/.test(type));
  const authors = new Map(events.flatMap((event) => (event.type === 'author' ? [[event.messageID, event]] : [])));
  const responses = steps.map(({ type, part, timestamp = Date.now() }, index) => {
    const { model, agent = 'agent' } = authors.get(part.messageID) ?? {};
    const author = { model, agent: type === 'step_finish' ? undefined : agent };
    return responseOf({ ...part, id: String(index) }, timestamp, author);
  });
  const error = last('error')?.error;
  return conclude(TITLE, output, {
    text: last('text')?.part.text ?? '',
    session,
    // A call that needed approval ends the run in the middle of a turn, with exit code 0.
    ended: last('step_finish')?.part.reason === 'stop',
    failure: error?.data?.message ?? error?.name,
    costUsd: steps.length > 0 ? steps.reduce((total, { part }) => total + part.cost, 0) : undefined,
    usage: usageOf(session ?? unrecordedSession(), responses, []),
    rateLimit: error?.data?.statusCode === 429 ? rateLimitOf(error.data) : undefined,
  });
}

function rateLimitOf({ responseHeaders }: Failure): RateLimit {
  const after = responseHeaders?.['retry-after'] ?? '';
  const resetsAt = new Date(/^[\d.]+$/.test(after) ? Date.now() + Number(after) * 1000 : after).toJSON();
  return resetsAt ? { resetsAt } : {};
}
