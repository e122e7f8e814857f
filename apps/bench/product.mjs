import { packed } from '@pan/harness';

/** Where the product keeps its prompts, for a control's `patch`. */
export const PROMPTS = 'node_modules/@pan/installer/assets/prompts';

const HOOK = 'node_modules/@pan/installer/assets/runtime/dist/pan-hook.cjs';

const inRepo = (path) => new URL(`../../${path}`, import.meta.url);

export const RULES = {
  prompts: inRepo('packages/prompts/assets/prompts'),
  behaviours: inRepo('packages/prompts/test/behaviours'),
  waivers: inRepo('packages/prompts/test/waivers.txt'),
};

/** PAN from its tarballs, installed for the trial's host. `flags` go to the installer. Build the apps first. */
export function pan(...flags) {
  return packed([inRepo('apps/cli'), inRepo('apps/installer')], {
    install: (stage) => stage.exec(['pan-install', `--${stage.host || 'claude'}`, ...flags]),
    // Most users run the installer through npx, so no prompt or hook may count on a `pan` on the PATH.
    onPath: false,
    prompts: PROMPTS,
    rules: RULES,
  });
}

/** The shell text with which an agent runs `pan`. */
export const launcher = ({ installed }) => /^ +(node .*)$/m.exec(installed[0].stdout)[1];

/** A control: the hook lets everything through. */
export const noHook = { id: 'no-hook', patch: (product) => product.write({ [HOOK]: '' }) };

/** A control: the hook takes no notice of these events. */
export function deafTo(id, ...events) {
  const exit = `if (${JSON.stringify(events)}.includes(process.argv[2])) process.exit();`;
  return { id, patch: (product) => product.replace(HOOK, '"use strict";', `"use strict";${exit}`) };
}

/** A control: a prompt, such as `agents/pan-executor`, loses its end. */
export const truncated = (prompt) => ({
  id: `truncated-${prompt.split('/').at(-1)}`,
  patch: (product) => product.replace(`${PROMPTS}/${prompt}.md`, /.{40}$/s, '\n'),
});

/** A scripted model's step that writes whole files, whether or not they exist. */
export const writing = (files) => ({
  shell: Object.entries(files)
    .map(([path, text]) => `mkdir -p $(dirname ${path}); cat > ${path} <<'EOF'\n${text.trimEnd()}\nEOF`)
    .join('\n'),
});
