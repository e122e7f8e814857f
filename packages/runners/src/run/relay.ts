import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { objectIn } from '@pan/store';
import { hookPath } from '../assets.ts';
import { runners } from '../runners/index.ts';
import { quote } from '../scripts/shell.ts';

export interface Invocation {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

const NOT_A_TEST_RUN = 199;

/**
 * While `work` lasts, `<folder>/bin` holds a stand-in for each driven program. When make or a shell script calls one,
 * `answer` gets the call as it really is, with every variable expanded, and may run it in its own way.
 */
export async function withRelay<T>(
  folder: string,
  env: NodeJS.ProcessEnv,
  answer: (call: Invocation) => Promise<number | null> | undefined,
  work: () => Promise<T>,
): Promise<T> {
  if (process.platform === 'win32') return work();
  const [bin, socket] = [join(folder, 'bin'), join(folder, 'relay')];
  mkdirSync(bin);
  for (const { driver } of runners) {
    const isInstalled = driver && env.PATH?.split(delimiter).some((dir) => existsSync(join(dir, driver.program)));
    if (isInstalled) writeFileSync(join(bin, driver.program), standIn(driver.program, bin, socket), { mode: 0o755 });
  }

  const answers: Promise<unknown>[] = [];
  const server = createServer((connection) => {
    createInterface(connection)
      .on('error', () => {})
      .once('line', (line) => {
        const call = objectIn<Invocation>(line);
        const answered = ((call && answer(call)) ?? Promise.resolve(NOT_A_TEST_RUN)).then(
          (exitCode) => connection.end(`${exitCode ?? 1}`),
          (error) => Promise.reject(connection.destroy() && error),
        );
        answered.catch(() => {});
        answers.push(answered);
      });
  });
  await once(server.listen(socket), 'listening');
  try {
    return await work();
  } finally {
    server.close();
    rmSync(bin, { recursive: true });
    await Promise.all(answers);
  }
}

function standIn(program: string, bin: string, socket: string): string {
  const relay = [process.execPath, hookPath('relay.cjs'), socket, program].map(quote).join(' ');
  return `#!/bin/sh
${relay} "$@"
code=$?
[ $code = ${NOT_A_TEST_RUN} ] || exit $code
own=${quote(bin + delimiter)}
PATH="\${PATH%%"$own"*}\${PATH#*"$own"}"
exec ${program} "$@"
`;
}
