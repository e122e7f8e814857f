import { confirm, isCancel, multiselect, select } from '@clack/prompts';
import { findProgram, hosts, type Scope } from '@pan/adapters';
import type { Questions } from './options.ts';

const output = process.stderr;

export const terminal: Questions = {
  async hosts() {
    const options = hosts.map(({ name, title }) => ({ value: name, label: title }));
    const initialValues = hosts.filter((host) => findProgram(host, process.env)).map(({ name }) => name);
    const names = await multiselect({ message: 'Which hosts?', options, initialValues, output });
    return isCancel(names) ? undefined : hosts.filter(({ name }) => names.includes(name));
  },

  async scope() {
    const options: { value: Scope; label: string }[] = [
      { value: 'local', label: 'In this project, shared through git' },
      { value: 'global', label: 'For all of my projects' },
    ];
    const scope = await select({ message: 'Where?', options, output });
    return isCancel(scope) ? undefined : scope;
  },

  confirm: async () => (await confirm({ message: 'Go ahead?', output })) === true,
};
