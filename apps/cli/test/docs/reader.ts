import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createFolder } from '@pan/fixtures';

export const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
export const DOCS = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
export const PAGES = ['README.md', ...DOCS];

export const read = (page) => readFileSync(join(ROOT, page), 'utf8');
export const blocksIn = (page, language) =>
  read(page).match(new RegExp(`(?<=^\`\`\`${language}\\n).*?(?=^\`\`\`$)`, 'gms')) ?? [];

/** A reader's shell: a new home, the built bins, and a scripted program in place of every host. */
export function readerShell(host = read('apps/cli/test/learning/stand-in.cjs')) {
  const home = createFolder({ '.gitconfig': '[user]\nname = Reader\nemail = reader@example.com\n' });
  for (const name of ['claude', 'codex', 'gemini', 'opencode', 'copilot']) {
    chmodSync(home.write({ [`bin/${name}`]: `#!${process.execPath}\n${host}` }).path(`bin/${name}`), 0o755);
  }
  for (const [name, file] of Object.entries(JSON.parse(read('package.json')).bin)) {
    symlinkSync(join(ROOT, file), home.path(`bin/${name}`));
  }
  const env = { HOME: home.root, PATH: home.path('bin') + delimiter + process.env.PATH };
  return (script, cwd = home.root) => spawnSync('sh', ['-ec', script], { cwd, env, encoding: 'utf8' });
}
