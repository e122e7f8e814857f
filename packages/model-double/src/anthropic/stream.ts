interface Event {
  type?: string;
  index?: number;
  message?: { usage?: object };
  content_block?: object;
  delta?: Record<string, string>;
  usage?: object;
}

export function joined(events: Event[]): Event[] {
  const kept: Event[] = [];
  for (const event of events.filter(({ type }) => type !== 'ping')) {
    const { type, index, delta = {} } = event;
    const last = kept.at(-1);
    const field = ['text', 'partial_json', 'thinking'].find((name) => name in delta);
    if (field && last?.delta && last.type === type && last.index === index && last.delta.type === delta.type) {
      last.delta[field] += delta[field] ?? '';
    } else kept.push(event);
  }
  return kept;
}

export function whole([start, block, piece, , end]: Event[]): object {
  const { text, partial_json = '' } = piece?.delta ?? {};
  const content = [
    { ...block?.content_block, ...(text === undefined ? { input: JSON.parse(partial_json) } : { text }) },
  ];
  return { ...start?.message, ...end?.delta, content, usage: { ...start?.message?.usage, ...end?.usage } };
}
