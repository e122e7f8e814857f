import { chmodSync, readFileSync } from 'node:fs';
import { hostNamed } from '@pan/adapters';
import { createFolder, createRepo } from '@pan/fixtures';
import { agentNames, commandNames } from '@pan/prompts';
import { panJson } from '../pan.ts';

// It writes the files by which PAN knows an installation. The real installer has a test of its own.
const INSTALLER = (files) => `const { mkdirSync, writeFileSync } = require('node:fs');
if (process.env.INSTALL === 'fails') {
  console.log(JSON.stringify({ error: { code: 'file_system', message: 'The disk is full.', fix: 'Make room.' } }));
} else {
  for (const file of ${JSON.stringify(files)}) {
    mkdirSync(require('node:path').dirname(file), { recursive: true });
    writeFileSync(file, '');
  }
  console.log('{ "hosts": [] }');
}`;

/** A project, a root for experiments beside it, and scripts that stand in for the installer and for Claude Code. */
export function bench() {
  const { agentFile, commandFile } = hostNamed('claude').layout;
  const installed = [...agentNames().map(agentFile), ...commandNames().map(commandFile)];
  const project = createRepo({ 'idea.md': '# Double numbers\n\nA secret plan.\n' });
  const home = createFolder({
    'bin/pan-install': INSTALLER(installed.map((file) => `.claude/${file}`)),
    'bin/claude': `#!${process.execPath}\n${readFileSync(new URL('stand-in.cjs', import.meta.url), 'utf8')}`,
  });
  chmodSync(home.path('bin/claude'), 0o755);
  const env = { HOME: home.root, PATH: `${home.path('bin')}:${process.env.PATH}` };
  const pan = async (args, more = {}) => {
    const { exitCode, json } = await panJson(project.root, args, { env: { ...env, ...more } });
    return { exitCode, ...json };
  };
  const experiment = (line, more) => pan(['experiment', ...line.split(' ')], more);
  return { project, home, env, pan, experiment, at: (file = '') => home.path(`pan-experiments/${file}`) };
}
