import { readFileSync } from 'node:fs';
import { hookPath } from '../assets.ts';
import { settingOf } from './journal.ts';
import { TRACE } from './types.ts';

export interface SwitchOptions {
  /** An identifier that no other file has. */
  name: string;
  /** The highest number that will be asked about. */
  highest: number;
  /** The journal for code that runs outside any trial. */
  strays: string;
}

/**
 * Source text that defines a switch: a function that tells whether the mutant with a given number is on, and records
 * that it was asked. The number 0 counts one turn of a loop. In Rust and Java the function is `on`, inside `name`.
 */
export function switchCode(
  language: 'cjs' | 'py' | 'go' | 'rs' | 'java',
  { name, highest, strays }: SwitchOptions,
): string {
  const code = readFileSync(hookPath(`switch/switch.${language}`), 'utf8');
  const unset = JSON.stringify(settingOf({ mutant: TRACE, loopLimit: 0 }, strays));
  if (language === 'py')
    return `${name} = (lambda scope: exec(${JSON.stringify(code)}, scope) or scope["shared"](${unset}).on)({})`;
  if (language === 'cjs') {
    const create = code.replace(/^module\.exports = |;\s*$/g, '');
    const open = "(path) => (line) => host.getBuiltinModule('fs').appendFileSync(path, line)";
    return `function ${name}(number) {
      if (globalThis.__panSwitch) return globalThis.__panSwitch(number);
      const host = globalThis.process;
      return (${name}.own || (${name}.own = (${create})(host.env.PAN_TRIAL || ${unset}, ${open})))(number);
    }`;
  }
  const values: Record<string, string> = { PAN_NAME: name, PAN_SIZE: `${highest + 1}`, PAN_DEFAULT: unset };
  return code.replace(/PAN_(?:NAME|SIZE|DEFAULT)/g, (word) => values[word] ?? word);
}
