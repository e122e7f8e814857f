import { check, type Scenario, type Stage, session } from '@pan/harness';
import { PanError } from '@pan/store';
import { type Bench, measure } from './bench.ts';

interface Question {
  task: string;
  /** Each text goes between tags of its name. */
  material: [tag: string, text: string][];
  /** The tag that the task asks to have around the answer. */
  answerIn: string;
}

/** Asks a read-only session in an empty project, with no network. It is a trial like any other, and shares their budget. */
export async function ask(bench: Bench, { task, material, answerIn }: Question): Promise<string | undefined> {
  const { host = '' } = bench;
  const notes = [task, ...material.map(([tag, text]) => `<${tag}>\n${text}\n</${tag}>`)].join('\n\n');
  let answer = '';
  const keep = ({ last }: Stage): void => {
    answer = last.result?.text ?? '';
  };
  const question: Scenario = {
    id: answerIn,
    hosts: [host],
    steps: [session({ notes, autonomy: 'read-only' })],
    checks: [check('an answer', keep)],
    controls: [{ id: 'unasked', steps: [] }],
  };
  const [trial] = (await measure(bench, [question], {})).trials;
  if (trial?.status === 'skipped')
    throw new PanError('host_unavailable', `${host} cannot run here. ${trial.reason}`, { fix: 'See docs/harness.md.' });
  const [start, end] = [answer.lastIndexOf(`<${answerIn}>`), answer.lastIndexOf(`</${answerIn}>`)];
  return start >= 0 && end > start ? answer.slice(start + `<${answerIn}>`.length, end) : undefined;
}
