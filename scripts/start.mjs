// `npm start` runs the demo; `npm start -- <args>` runs any other verb, in the folder where it was typed.
import { existsSync } from 'node:fs';

const pan = new URL('../apps/cli/dist/pan.cjs', import.meta.url);
if (!existsSync(pan)) console.error('Installing and building PAN. The first time takes a minute or two.');
await import('./build.mjs');

if (process.argv.length === 2) process.argv.push('demo');
process.chdir(process.env.INIT_CWD ?? '.');
await import(pan);
