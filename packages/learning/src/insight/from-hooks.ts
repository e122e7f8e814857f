import { fieldsIn, readText } from '@pan/store';
import { LONGEST_TEXT, TRACE_FILES, type TraceEvent } from '../trace.ts';
import type { Place } from './place.ts';
import { repeatsIn, type Signal } from './signal.ts';

export type Traced = TraceEvent & { at: string; source: string };

/** Oldest first. A line that is torn, or is not an event, is passed over. */
export async function readTrace({ planning, records }: Place): Promise<Traced[]> {
  const files = TRACE_FILES.map(async (name) => {
    const file = `${records}/${name}`;
    return ((await readText(planning.disk.path(file))) ?? '').split('\n').flatMap((line, index): Traced[] => {
      const event = fieldsIn(line);
      const isEvent = event.at && Object.values(event).every((value) => typeof value === 'string');
      return isEvent ? [{ ...(event as unknown as Traced), source: `${file}:${index + 1}` }] : [];
    });
  });
  return (await Promise.all(files)).flat();
}

export function signalsOfHooks(events: readonly Traced[]): Signal[] {
  const ofType = (type: Traced['type']): Traced[] => events.filter((event) => event.type === type);
  const signal = ({ agent, source, at, what, why }: Traced, kind: Signal['kind'], summary: string): Signal => {
    return { kind, summary, agent, source, at, detail: [what, why].filter(Boolean).join(' => ') };
  };
  // Where a host names no session, the day stands in for one.
  const restarts = repeatsIn(ofType('started'), ({ session, at, agent, what }) => [
    session ?? at.slice(0, 10),
    agent,
    what,
  ]);
  return [
    ...ofType('denied').map((event) => signal(event, 'error', `The guard denied a call: ${gistOf(event.why)}`)),
    ...ofType('blocked').map((event) => signal(event, 'gap', `A stop was blocked: ${gistOf(event.why)}`)),
    ...restarts.map((event) => signal(event, 'repeat', `${event.agent} was started again with the same task`)),
  ];
}

/** The first sentence, without the paths and numbers by which one case differs from the next. */
function gistOf(reason = ''): string {
  const [sentence = ''] = reason.slice(0, LONGEST_TEXT).split(/\.(?:\s|$)|\n/);
  return sentence.replace(/\S*(?:\/|\w\.\w)[^\s,]*/g, '(file)').replace(/\b\d[\d.-]*/g, 'N');
}
