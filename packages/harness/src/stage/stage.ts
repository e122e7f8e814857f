import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { type Env, findProgram, type HostResult, type Launch, type LaunchRequest } from '@pan/adapters';
import type { Exchange, ModelDouble, Script } from '@pan/model-double';
import { runProcess } from '@pan/runners';
import { PanError } from '@pan/store';
import { excerpt, Unmet } from '../outcomes.ts';
import type { Rig } from '../rigs/rig.ts';
import type { Folder } from './folder.ts';

/** A line for `sh`, or a program and its arguments. */
export type Command = string | readonly string[];

export interface ExecOptions {
  /** Any other exit code fails the trial. The default is 0. */
  exit?: number | 'any';
  stdin?: string;
  env?: Env;
  /** By default, the project. */
  cwd?: string;
  /** Running out of time is an error, not a failure. The default is ten minutes. */
  timeoutMs?: number;
  onLine?(line: string, stream: 'stdout' | 'stderr'): void;
}

export interface SessionOptions extends Omit<LaunchRequest, 'root' | 'env'>, Pick<ExecOptions, 'env' | 'timeoutMs'> {
  /** Whether the session has to run to its end. The default is true. */
  ok?: boolean | 'any';
  /** The user's next message in the last session, in place of a new session. */
  reply?: string;
}

export interface Output {
  stdout: string;
  stderr: string;
  exitCode: number | null;
  /** The requests that reached the model while it ran. */
  exchanges: Exchange[];
  /** Of a session, as its host tells it. */
  result?: HostResult;
}

export interface Props {
  project: Folder;
  home: Folder;
  product: Folder | undefined;
  productId: string | undefined;
  /** Set if hosts are not to have the product's programs on their PATH. */
  hiddenBin: string | undefined;
  env: Env;
  rig: Rig | undefined;
  rigs: Rig[];
  double: ModelDouble;
  seed: number;
  signal: AbortSignal | undefined;
  seal(argv: readonly string[]): readonly string[];
  play(script: Script): void;
}

const TIMEOUT_MS = 600_000;
/** The shell's exit code for a program that is not there. */
const NOT_FOUND = 127;

/** One trial's project, home, hosts and model. Steps act on it, and checks read it. */
export class Stage {
  readonly project: Folder;
  readonly home: Folder;
  /** The whole environment of what runs here. Nothing in it comes from this process. */
  readonly env: Env;
  /** The name of the trial's host, or empty. */
  readonly host: string;
  /** Differs from one repeat to the next, and is the same in each arm. */
  readonly seed: number;
  /** Of the steps so far, oldest first. */
  readonly outputs: Output[] = [];
  /** Of the product's installation. */
  readonly installed: Output[] = [];
  /** Figures of the scenario's own, which go into the log and are compared between arms. */
  readonly metrics: Record<string, number> = {};
  /** Differs from one build of the product to the next. */
  readonly productId: string | undefined;
  readonly #props: Props;

  constructor(props: Props) {
    ({ project: this.project, home: this.home, env: this.env, seed: this.seed } = props);
    this.host = props.rig?.host.name ?? '';
    this.productId = props.productId;
    this.#props = props;
  }

  /** The product's files. Only a `patch` may change them. */
  get product(): Folder {
    if (!this.#props.product) throw new Error('This trial has no product.');
    return this.#props.product;
  }

  get last(): Output {
    const output = this.outputs.at(-1);
    if (!output) throw new Error('No step has run a command or a session.');
    return output;
  }

  get exchanges(): ModelDouble['exchanges'] {
    return this.#props.double.exchanges;
  }

  get served(): ModelDouble['served'] {
    return this.#props.double.served;
  }

  /** Changes the script for the steps to come. A real or recorded model takes no notice. */
  play(script: Script): void {
    this.#props.play(script);
  }

  /** Does what a user does to trust the project, in each host. */
  trust(): void {
    for (const rig of this.#props.rigs) this.home.write(rig.trust?.(this.project, this.home) ?? {});
  }

  /** Runs any command, with the product's programs and the hosts at hand and the double as their model. */
  async exec(command: Command, { exit = 0, ...options }: ExecOptions = {}): Promise<Output> {
    const output = await this.probe(command, options);
    this.outputs.push(output);
    if (exit === 'any' || output.exitCode === exit) return output;
    const printed = excerpt(`${output.stdout}\n${output.stderr}`);
    const problem = `\`${[command].flat().join(' ')}\` exited with ${output.exitCode}, not ${exit}. ${printed}`.trim();
    throw output.exitCode === NOT_FOUND ? new Error(problem) : new Unmet(problem);
  }

  /** Runs a command for a check: it expects nothing, and is not among the `outputs`. */
  probe(command: Command, options: Omit<ExecOptions, 'exit'> = {}): Promise<Output> {
    const env = { ...this.env, ...options.env };
    const PATH = [this.#props.hiddenBin ?? [], env.PATH].flat().join(delimiter);
    if (typeof command === 'string')
      return this.#run(['/bin/sh', '-c', command], { ...options, env: { ...env, PATH } });
    const [name = '', ...args] = command;
    const program = name.includes('/')
      ? resolve(options.cwd ?? this.project.root, name)
      : findProgram({ name }, { PATH });
    if (program && existsSync(program)) return this.#run([program, ...args], { ...options, env });
    throw new PanError('program_missing', `${name} is not on the stage's PATH.`, {
      fix: 'Name it under `programs`, or ship it in the product.',
    });
  }

  /** Runs the trial's host once, headless. */
  async session({ ok = true, reply, timeoutMs, ...request }: SessionOptions): Promise<Output & { result: HostResult }> {
    const { rig } = this.#props;
    if (!rig) throw new Error('A session needs a host. Name one under `hosts`.');
    const fresh: Launch = rig.host.launch({
      ...request,
      root: this.project.root,
      env: { ...this.env, ...request.env },
    });
    const { argv, env, stdin } = reply === undefined ? fresh : rig.resume(fresh, reply);
    const ran = await this.#run(argv, { env, stdin, timeoutMs });
    const result = rig.host.readResult({
      lines: ran.stdout.split('\n'),
      exitCode: ran.exitCode,
      stderr: ran.stderr,
      env,
    });
    const output = { ...ran, result };
    this.outputs.push(output);
    if (ok === 'any' || result.ok === ok) return output;
    if (result.ok) throw new Unmet('The session ran to its end, though it was expected to fail.');
    const error = excerpt(result.error ?? '');
    throw ran.exchanges.length > 0 ? new Unmet(error) : new Error(`The host never reached the model. ${error}`);
  }

  async #run(argv: readonly string[], options: ExecOptions): Promise<Output> {
    const { env, stdin, cwd = this.project.root, timeoutMs = TIMEOUT_MS } = options;
    const printed = { stdout: '', stderr: '' };
    const before = this.exchanges.length;
    const { exitCode, timedOut, output } = await runProcess(this.#props.seal(argv), {
      cwd,
      env,
      input: stdin,
      timeoutMs,
      signal: this.#props.signal,
      onLine(line, stream) {
        printed[stream] += `${line}\n`;
        options.onLine?.(line, stream);
      },
    });
    if (timedOut) throw new Error(`\`${argv.join(' ')}\` did not end in ${timeoutMs / 1000} s. ${excerpt(output)}`);
    return { ...printed, exitCode, exchanges: this.exchanges.slice(before) };
  }
}
