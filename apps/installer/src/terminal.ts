import { confirm, isCancel, multiselect, select } from '@clack/prompts';
import { findProgram, hosts, type Scope } from '@pan/adapters';
import { PanError } from '@pan/store';
import type { Questions } from './options.ts';

const output = process.stderr;

export const terminal: Questions = {
  async hosts() {
    const options = hosts.map(({ name, title }) => ({ value: name, label: title }));
    const initialValues = hosts.filter((host) => findProgram(host, process.env)).map(({ name }) => name);
    const names = answered(await multiselect({ message: 'Which hosts?', options, initialValues, output }));
    return hosts.filter(({ name }) => names.includes(name));
  },

  async scope() {
    const options: { value: Scope; label: string }[] = [
      { value: 'local', label: 'In this project, shared through git' },
      { value: 'global', label: 'For all of my projects' },
    ];
    return answered(await select({ message: 'Where?', options, output }));
  },

  confirm: async () => answered(await confirm({ message: 'Go ahead?', output })),
};

/** While a question is open, Ctrl-C is a key and sends no signal. */
function answered<T>(answer: T): Exclude<T, symbol> {
  if (isCancel(answer)) throw new PanError('interrupted', 'Interrupted.', { fix: 'Nothing was changed.' });
  return answer as Exclude<T, symbol>;
}
