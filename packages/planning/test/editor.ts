// A process that makes one edit: `editor <function> <arguments as JSON> [n]`. It is killed before its nth write.
import fs from 'node:fs';

const [name, args, killAt] = process.argv.slice(2);
let writes = 0;
for (const call of ['write', 'rename', 'appendFileSync', 'renameSync', 'rmSync']) {
  const original = fs[call];
  fs[call] = (...given) => {
    if (++writes === Number(killAt)) process.kill(process.pid, 'SIGKILL');
    return original(...given);
  };
}

import('../src/index.ts').then((library) => library[name](library.Planning.find('.'), ...JSON.parse(args)));
