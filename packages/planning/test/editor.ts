// A process that makes one edit: `editor <function> <arguments as JSON> [folder]`. Before each of its writes it copies
// the planning folder into `folder`, as a kill at that moment would leave it.
import fs from 'node:fs';
import { ioFailure } from '@pan/store';

const [name, args, copies] = process.argv.slice(2);
let [writes, isCopying] = [0, false];
for (const call of copies ? ['writeFileSync', 'appendFileSync', 'renameSync', 'rmSync'] : []) {
  const original = fs[call];
  fs[call] = (...given) => {
    if (!isCopying) {
      isCopying = true;
      fs.cpSync('.planning', `${copies}/${++writes}/.planning`, { recursive: true });
      isCopying = false;
    }
    return original(...given);
  };
}

import('../src/index.ts')
  .then((library) => library[name](library.Planning.find('.'), ...JSON.parse(args)))
  .catch((error) => process.stdout.write((ioFailure(error) ?? error).message));
