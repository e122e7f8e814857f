export const text = { type: 'string' };
export const flag = { type: 'boolean' };
export const listOf = (items) => ({ type: 'array', items });
export const record = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });

const quoted = (word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A script has no shell, so a small agent runs each verb and hands back the keys that are wanted. */
export async function verb(words, wanted = {}) {
  const task = [
    "Run this command once, from the project's root, and do nothing else:",
    `${PAN} ${words.map(quoted).join(' ')} --json`,
    'Return its exit code, and the keys that you are asked for exactly as it printed them.',
    'If the exit code is not 0, put its error or its reasons under `problem`.',
  ];
  const properties = { ...wanted, exit_code: { type: 'number' }, problem: text };
  const schema = { type: 'object', properties, required: ['exit_code'] };
  const answer = await agent(task.join('\n'), { label: `pan ${words.join(' ')}`, model: 'haiku', schema });
  if (!answer || answer.exit_code > 1) throw new Error(`pan ${words.join(' ')} failed: ${answer?.problem}`);
  return answer;
}

/** Gives a function that starts one of PAN's agents. No hook sees that, so the model is resolved here. */
export async function hire(agentType, number) {
  const words = ['resolve-model', agentType, '--host', 'claude', ...(number ? ['--phase', number] : [])];
  const { model, effort } = await verb(words, { model: text, effort: text });
  const options = { agentType, effort, ...(model !== 'inherit' && { model }) };
  return (task, schema) => agent(task, { ...options, label: task, ...(schema && { schema }) });
}

/** The phase that the arguments name, or else the open one. */
export async function phaseNumber() {
  const named = String(args?.phase ?? args ?? '').match(/\d+[a-z]?(?:\.\d+)*/i)?.[0];
  const number = named ?? (await verb(['next'], { phase: { type: ['string', 'null'] } })).phase;
  if (!number) throw new Error('No phase is open. Name one.');
  return number;
}

export const nextStep = () => verb(['next'], { reason: text, command: text });
