import { packed } from '@pan/harness';

/** Where the product keeps its prompts, for a control's `patch`. */
export const PROMPTS = 'node_modules/@pan/installer/assets/prompts';

/** PAN from its tarballs, installed for the trial's host. `flags` go to the installer. Build the apps first. */
export function pan(...flags) {
  return packed([new URL('../..', import.meta.url), new URL('../../../installer', import.meta.url)], {
    install: (stage) => stage.exec(['pan-install', `--${stage.host || 'claude'}`, ...flags]),
    // Most users run the installer through npx, so no prompt or hook may count on a `pan` on the PATH.
    onPath: false,
    prompts: PROMPTS,
  });
}

/** The shell text with which an agent runs `pan`. */
export const launcher = ({ installed }) => /^ +(node .*)$/m.exec(installed[0].stdout)[1];

/** A control: the hook lets everything through. */
export const noHook = {
  id: 'no-hook',
  patch: (product) => product.write({ 'node_modules/@pan/installer/assets/runtime/dist/pan-hook.cjs': '' }),
};

/** A control: a prompt, such as `agents/pan-executor`, loses its end. */
export const truncated = (prompt) => ({
  id: `truncated-${prompt.split('/').at(-1)}`,
  patch: (product) => product.replace(`${PROMPTS}/${prompt}.md`, /.{40}$/s, '\n'),
});
