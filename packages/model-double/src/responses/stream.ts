interface Event {
  type?: string;
  item?: object;
  response?: object;
}

/** Each item comes again whole once it is done, so its pieces can go. */
export function joined(events: Event[]): Event[] {
  return events.filter(({ type }) => !type?.endsWith('.delta'));
}

export function whole([done, completed]: Event[]): object {
  return { ...completed?.response, object: 'response', status: 'completed', output: [done?.item] };
}
