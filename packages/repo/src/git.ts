import { PanError } from '@pan/store';
import { simpleGit } from 'simple-git';

export interface GitOptions {
  /** Written to git's standard input. Must not be empty. */
  input?: string | Buffer;
  env?: Record<string, string>;
  /** Exit codes that are an answer, not a failure. */
  answers?: number[];
}

export interface GitOutput {
  exitCode: number;
  stdout: Buffer;
}

// Who the user is and where their configuration lives. Variables that point at another repository are dropped.
const INHERITED =
  /^(?!GIT_|EDITOR$|VISUAL$|PAGER$|PREFIX$|SSH_ASKPASS$)|^GIT_(AUTHOR|COMMITTER|CEILING|CONFIG_(?!PARAM))/i;

const LEAST_VERSION = '2.38';

const ALWAYS = {
  // simple-git waits 50 ms after a command that printed nothing; a trace line on stderr spares that.
  GIT_TRACE: '1',
  // Reading must not refresh the user's index.
  GIT_OPTIONAL_LOCKS: '0',
  LC_MESSAGES: 'C',
};

export async function runGit(cwd: string, args: string[], options: GitOptions = {}): Promise<GitOutput> {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), ...ALWAYS, ...options.env };
  let output: GitOutput = { exitCode: 0, stdout: Buffer.alloc(0) };
  let stderr = '';
  await simpleGit({
    baseDir: cwd,
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    completion: { onClose: true, onExit: false },
    input: () => options.input,
    errors(error, result) {
      // Taken out, or simple-git would copy and decode every blob once more.
      output = { exitCode: result.exitCode, stdout: Buffer.concat(result.stdOut.splice(0)) };
      stderr = Buffer.concat(result.stdErr).toString();
      return result.exitCode === 0 || stderr !== '' ? undefined : error;
    },
  })
    .env(env)
    .raw(args);
  if (output.exitCode === 0 || options.answers?.includes(output.exitCode)) return output;
  // Ctrl-C reaches git too, and must not pass for a refusal of git's own.
  if (output.exitCode === null)
    throw new PanError('git_interrupted', 'A signal ended git.', { fix: 'Run the command again.' });
  if (stderr.includes('spawn git ENOENT')) {
    throw new PanError('git_missing', 'git is not installed, or not on the PATH.', { fix: 'Install git.' });
  }
  throw gitFailure(args, stderr, args[0] === 'version' ? undefined : await outdatedGit(cwd));
}

/** Git's standard output, without its final line break. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await runGit(cwd, args, options)).stdout.toString().replace(/\n$/, '');
}

/** The fields of `-z` output. */
export function splitNul(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

export function joinNul(fields: readonly string[]): string {
  return fields.map((field) => `${field}\0`).join('');
}

/** Asked only once something has gone wrong, since most commands do work on an older git. */
export async function outdatedGit(cwd: string): Promise<string | undefined> {
  const version = /\d+\.\d+/.exec(await git(cwd, ['version']))?.[0] ?? LEAST_VERSION;
  const isOlder = version.localeCompare(LEAST_VERSION, 'en', { numeric: true }) < 0;
  return isOlder ? `This is git ${version}, and PAN needs ${LEAST_VERSION} or later.` : undefined;
}

function gitFailure(args: string[], stderr: string, outdated: string | undefined): PanError {
  const said = stderr
    .split('\n')
    .filter((line) => !/^\d\d:\d\d:\d\d\.\d+ /.test(line))
    .join('\n')
    .trim();
  const command = args.find((arg, index) => !arg.startsWith('-') && args[index - 1] !== '-c');
  return new PanError('git_failed', `git ${command} failed: ${said}`, {
    fix: `${outdated ? `${outdated} Update it, or mend` : 'Mend'} what git reports, then run the command again.`,
  });
}
