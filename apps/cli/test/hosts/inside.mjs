// Runs inside the network namespace: serves a script, runs one program against it, and reports both sides as JSON.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import { json, text } from 'node:stream/consumers';
import { startDouble } from '@pan/model-double';

const interfaces = Object.keys(networkInterfaces()).join();
if (interfaces !== 'lo') throw new Error(`Expected only the loopback interface, but found: ${interfaces}`);

const { script, port, argv, cwd, env, stdin, timeout } = await json(process.stdin);
const double = await startDouble(script, { port });
const child = spawn(argv[0], argv.slice(1), { cwd, env, timeout });
child.stdin.on('error', () => {}).end(stdin);
const [stdout, stderr, [exitCode]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
await double.close();

const exchanges = double.exchanges.map(({ body: _, ...exchange }) => exchange);
process.stdout.write(JSON.stringify({ stdout, stderr, exitCode, exchanges }));
