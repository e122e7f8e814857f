// Written by pan-install. OpenCode has plugins in place of hooks, so this one passes each event to pan-hook.
// Export nothing else: OpenCode drops a plugin that exports anything but functions.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const HOOK = fileURLToPath(new URL('../pan/pan-hook.cjs', import.meta.url));
const GUARDED = new Set(['bash', 'write', 'edit', 'multiedit', 'apply_patch', 'patch']);

/** A hook that cannot run has no verdict, as on the other hosts. */
function ask(event, payload) {
  return new Promise((resolve) => {
    const args = [HOOK, event, '--host', 'opencode'];
    const child = execFile('node', args, { cwd: payload.cwd, timeout: 10_000 }, (_, stdout) => {
      try {
        resolve(JSON.parse(stdout));
      } catch {
        resolve({});
      }
    });
    child.stdin.on('error', () => {}).end(JSON.stringify(payload));
  });
}

const print = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);

export const Pan = async ({ client, directory: cwd }) => {
  const agents = new Map();
  const children = new Set();
  const contexts = new Map();
  const lastTexts = new Map();
  const continued = new Set();
  const unattended = process.env.PAN_UNATTENDED === '1';

  async function guardStop(sessionID) {
    const stop_hook_active = continued.delete(sessionID);
    const { decision, reason } = await ask('stop', {
      sessionID,
      cwd,
      stop_hook_active,
      text: lastTexts.get(sessionID),
    });
    if (decision !== 'block') return;
    continued.add(sessionID);
    await client.session.prompt({ path: { id: sessionID }, body: { parts: [{ type: 'text', text: reason }] } });
  }

  return {
    async 'chat.message'({ sessionID, agent }, { message, parts }) {
      agents.set(sessionID, agent);
      if (!agent?.startsWith('pan-')) return;
      const task = parts.map(({ text }) => text).join('\n');
      const { model, effort } = await ask('pre-model', { cwd, delegation: { agent, task } });
      const [providerID, ...modelID] = model?.split('/') ?? [];
      if (modelID.length > 0) message.model = { providerID, modelID: modelID.join('/') };
      if (effort) message.model.variant = effort;
    },

    async 'tool.execute.before'(input, output) {
      if (!GUARDED.has(input.tool)) return;
      const { decision, reason } = await ask('pre-tool', { input, output, cwd, agent: agents.get(input.sessionID) });
      if (decision === 'deny') throw new Error(reason);
    },

    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      if (!sessionID || children.has(sessionID)) return;
      if (!contexts.has(sessionID)) contexts.set(sessionID, ask('session-start', { sessionID, cwd }));
      const { context } = await contexts.get(sessionID);
      if (context) system.push(context);
    },

    async 'experimental.text.complete'({ sessionID }, { text }) {
      lastTexts.set(sessionID, text);
    },

    async event({ event: { type, properties } }) {
      const { info, part, sessionID } = properties;
      if (type === 'session.created' && info.parentID) children.add(info.id);
      if (type === 'session.compacted') contexts.delete(sessionID);
      if (type === 'session.idle' && !unattended && !children.has(sessionID)) await guardStop(sessionID);
      if (!unattended) return;
      // A headless run prints what its own steps cost, but neither those of its agents nor any model's name.
      if (type === 'message.part.updated' && part.type === 'step-finish' && children.has(part.sessionID))
        print({ type: 'agent_step_finish', part });
      if (type === 'message.updated' && info.role === 'assistant' && !info.time.completed)
        print({ type: 'author', messageID: info.id, agent: info.agent, model: `${info.providerID}/${info.modelID}` });
    },
  };
};
