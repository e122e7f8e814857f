import { steward } from './cli.ts';

const interrupted = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => interrupted.abort());

const progress = (line: string): void => void process.stderr.write(`${line}\n`);

steward(process.argv.slice(2), { signal: interrupted.signal, progress }).then(({ exitCode, stdout, stderr }) => {
  if (stdout !== undefined) process.stdout.write(`${stdout}\n`);
  if (stderr !== undefined) progress(stderr);
  process.exitCode = exitCode;
});
