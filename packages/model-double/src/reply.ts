export interface Reply {
  status: number;
  contentType: string;
  body: string;
  headers?: Record<string, string>;
  /** The connection breaks after the body, which is then only a beginning. */
  cut?: true;
}

/** Server-sent events. One that has a `type` is named by it, and a string goes as it is. */
export function eventStream(events: readonly (object | string)[]): Reply {
  const frames = events.map((event) => {
    if (typeof event === 'string') return `data: ${event}\n\n`;
    return `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  });
  return { status: 200, contentType: 'text/event-stream', body: frames.join('') };
}

export function jsonReply(value: unknown, status = 200): Reply {
  return { status, contentType: 'application/json', body: JSON.stringify(value) };
}

/** In a shape that every vendor's client reads. */
export function refusal(status: number, message: string, details: object = {}): Reply {
  const error = { type: status < 500 ? 'invalid_request_error' : 'api_error', code: status, message, ...details };
  return jsonReply({ type: 'error', error }, status);
}

export function isStream({ contentType }: Reply): boolean {
  return contentType.startsWith('text/event-stream');
}

/** The objects in a stream, or the one that is the whole of any other reply. */
export function eventsOf(reply: Reply): object[] {
  if (!isStream(reply)) return [JSON.parse(reply.body)];
  return [...reply.body.matchAll(/^data: ?(\{.*)$/gm)].map(([, data = '']) => JSON.parse(data));
}
