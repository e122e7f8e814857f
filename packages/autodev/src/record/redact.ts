import { redact } from '@pan/store/secrets';

const MARK = '[redacted]';
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH(?!OR)/i;
const SHORTEST_SECRET = 8;
const MAX_TEXT = 8000;
// Far enough past the cut that a secret which lies across it is seen whole.
const SEARCHED = MAX_TEXT * 2;
// What the engine acts on, which no agent writes. A variable such as CACHE_KEY may well hold a commit's id.
const ENGINES_OWN = /^(?:type|step|run|source|base|branch|unmerged|failure|code|stop_reason|(?:start_|end_)?commit)$/;

/** Gives a copy of plain data without the values of the environment's secrets, or anything shaped like a secret. */
export function redactor(env: NodeJS.ProcessEnv): <T>(data: T) => T {
  const known = Object.entries(env)
    .flatMap(([name, value = '']) => (SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET ? value : []))
    .sort((a, b) => b.length - a.length);
  const clean = (text: string): string => redact(text.slice(0, SEARCHED), MARK, known).slice(0, MAX_TEXT);
  return (data) =>
    JSON.parse(
      JSON.stringify(data, (key, value) =>
        typeof value === 'string' && !ENGINES_OWN.test(key) ? clean(value) : value,
      ),
    );
}
