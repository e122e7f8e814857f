import { runProcess } from '@pan/runners';
import { PanError } from '@pan/store';
import type { Site } from '../source.ts';

const TIMEOUT_MS = 120_000;
const LOG_LINES = 60;
const NEEDS_LOGIN = 4;
const FAILED_ON_BASE = ['failure', 'error', 'timed_out', 'startup_failure'];

/** Fields of `gh pr checks --json`. */
export interface Check {
  name: string;
  bucket: 'pass' | 'fail' | 'pending' | 'skipping' | 'cancel';
  link: string;
  description: string;
}

/** Fields of `gh pr view --json`. */
export interface PullRequest {
  number: number;
  state: 'OPEN' | 'CLOSED' | 'MERGED';
  headRefOid: string;
  baseRefOid: string;
}

/** GitHub, through its `gh` program. */
export class GitHub {
  constructor(private readonly site: Pick<Site, 'project' | 'env' | 'signal'>) {}

  async pullRequest(branch: string): Promise<PullRequest | undefined> {
    const json = await this.#ask(
      ['pr', 'view', branch, '--json', 'number,state,headRefOid,baseRefOid'],
      /no (open )?pull requests found/,
    );
    const found: PullRequest | undefined = json ? JSON.parse(json) : undefined;
    return found?.state === 'OPEN' ? found : undefined;
  }

  async openDraft(branch: string): Promise<void> {
    const body = 'Opened by `pan autodev run --ci`. `pan autodev report` writes its description.';
    await this.#ask([
      'pr',
      'create',
      '--draft',
      '--head',
      branch,
      '--title',
      `Unattended work on ${branch}`,
      '--body',
      body,
    ]);
  }

  /** Without --json gh exits with 1 for a failure and 8 while checks are pending, so only the list decides. */
  async checks({ number }: PullRequest): Promise<Check[]> {
    const json = await this.#ask(
      ['pr', 'checks', `${number}`, '--json', 'name,bucket,link,description'],
      /no checks reported/,
    );
    return JSON.parse(json || '[]');
  }

  /** The names under which every check or status of the commit has failed. */
  async failingOn(commit: string): Promise<Set<string>> {
    const list = (part: string, rows: string): Promise<string> =>
      this.#ask(['api', '--paginate', `repos/{owner}/{repo}/commits/${commit}/${part}`, '--jq', `${rows} | tojson`]);
    const lists = await Promise.all([
      list('check-runs', '.check_runs[] | [.name, .conclusion]'),
      list('status', '.statuses[] | [.context, .state]'),
    ]);
    const results = lists.flatMap((text) => text.split('\n').filter(Boolean)).map((line): string[] => JSON.parse(line));
    const sound = new Set(results.flatMap(([name, result = '']) => (FAILED_ON_BASE.includes(result) ? [] : name)));
    return new Set(results.flatMap(([name = '']) => (sound.has(name) ? [] : name)));
  }

  /** The end of a failed job's log. Only GitHub Actions has one to give. */
  async logTail({ link }: Check): Promise<string | undefined> {
    const job = /\/actions\/runs\/\d+\/job\/(\d+)/.exec(link)?.[1];
    const log = job && (await this.#ask(['run', 'view', '--job', job, '--log-failed'], /./, LOG_LINES));
    // Each line starts with its job, its step and a time.
    return log ? log.replace(/^[^\t\n]*\t[^\t\n]*\t\uFEFF?(\S+Z )?/gm, '') : undefined;
  }

  /** Empty if gh fails in words that match `none`. */
  async #ask(args: string[], none?: RegExp, lastLines = Number.POSITIVE_INFINITY): Promise<string> {
    const { project, env, signal } = this.site;
    const lines: string[] = [];
    const { exitCode, output } = await runProcess(['gh', ...args], {
      cwd: project.repo.root,
      env: { ...env, GH_PROMPT_DISABLED: '1', GH_FORCE_TTY: undefined, CLICOLOR_FORCE: undefined, NO_COLOR: '1' },
      timeoutMs: TIMEOUT_MS,
      signal,
      onLine: (line, stream) => void (stream === 'stdout' && lines.push(line) > lastLines && lines.shift()),
    });
    const stdout = lines.join('\n');
    if (exitCode === 0 || (args[1] === 'checks' && stdout.startsWith('['))) return stdout;
    if (none?.test(output)) return '';
    throw new PanError('gh_failed', `\`gh ${args.slice(0, 2).join(' ')}\` failed: ${output.trim()}`, {
      fix: exitCode === NEEDS_LOGIN ? 'Run `gh auth login`.' : 'Mend what gh reports.',
    });
  }
}
