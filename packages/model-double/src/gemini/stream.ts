interface Part {
  text?: string;
  thought?: boolean;
}

interface Event {
  candidates?: { content?: { parts?: Part[] } }[];
}

export function joined(events: Event[]): Event[] {
  const parts: Part[] = [];
  for (const part of events.flatMap(({ candidates }) => candidates?.[0]?.content?.parts ?? [])) {
    const last = parts.at(-1);
    if (last?.text === undefined || part.text === undefined || last.thought !== part.thought) parts.push(part);
    else Object.assign(last, part, { text: last.text + part.text });
  }
  const candidate = Object.assign({}, ...events.map(({ candidates }) => candidates?.[0]));
  return [Object.assign({}, ...events, { candidates: [{ ...candidate, content: { role: 'model', parts } }] })];
}
