import type { Env, Host } from '@pan/adapters';
import { runSession } from '@pan/adapters/session';
import type { Code, Sighting, VerdictBlock } from '@pan/findings';
import type { Phase, Planning } from '@pan/planning';
import { resolveModel } from '@pan/profiles';
import { PanError, writeAtomic } from '@pan/store';
import { type Bill, CostLedger, type Usage } from '@pan/usage';
import { quoted } from '../briefs/brief.ts';
import { headlessPrompt } from '../briefs/headless.ts';
import { codeOfPhase } from '../findings/code.ts';
import { readReport } from '../findings/record.ts';
import { type Look, reviewFile, sectionsFor } from './assignments.ts';

import type { Scope } from './scope.ts';

export interface PanelOptions {
  env: Env;
  /** Shuffles the hunks. */
  seed?: number | undefined;
  /** For each session. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
  onProgress?(line: string): void;
  /** What a judge has learnt that bears on its prompt, as sections to add to it. */
  lessonsFor?(planning: Planning, judge: string, prompt: string): Promise<string[]>;
}

/** A session that gave no usable report. */
export interface Lapse {
  code: 'review_incomplete';
  message: string;
  fix: string;
}

const TIMEOUT_MS = 1_800_000;

/** Has judges look at one phase, each in a fresh session that can only read. It keeps their reports and their bill. */
export class Panel {
  readonly code: Code;
  readonly lapses: Lapse[] = [];
  readonly reports: string[] = [];
  readonly #usage: Usage[] = [];

  constructor(
    private readonly planning: Planning,
    private readonly phase: Phase,
    private readonly scope: Scope,
    private readonly options: PanelOptions,
  ) {
    this.code = codeOfPhase(planning, phase);
  }

  get bill(): Bill {
    return CostLedger.of(this.planning).price(this.#usage);
  }

  /** `name` is the report's. Undefined if there is none to use, and then `lapses` says why. */
  async hear(host: Host, name: string, look: Look): Promise<VerdictBlock<Sighting> | undefined> {
    const { planning, phase, options } = this;
    const file = reviewFile(planning, phase, name);
    const sections = await sectionsFor(planning, phase, this.scope, { ...look, seed: options.seed });
    options.onProgress?.(`${name}: ${look.judge} on ${host.title}`);
    const plain = headlessPrompt(look.judge, sections, { phase });
    const prompt = [plain, ...((await options.lessonsFor?.(planning, look.judge, plain)) ?? [])].join('\n\n');
    try {
      const text = await this.#ask(host, look, prompt);
      const block = await this.#read(file, text).catch(async (fault) => {
        if (!(fault instanceof PanError)) throw fault;
        options.onProgress?.(`${name}: asking again. ${fault.message}`);
        return this.#read(file, await this.#ask(host, look, mendingPrompt(prompt, text, fault)));
      });
      this.reports.push(file);
      return { ...block, agent: look.judge };
    } catch (fault) {
      if (!(fault instanceof PanError) || options.signal?.aborted) throw fault;
      const message = `${name} gave no usable report. ${fault.message}`;
      this.lapses.push({ code: 'review_incomplete', message, fix: 'Run the review again.' });
      return undefined;
    }
  }

  async #read(file: string, text: string): Promise<VerdictBlock<Sighting>> {
    await writeAtomic(this.planning.disk.path(file), `${text.trimEnd()}\n`);
    return readReport({ file, text }, this.code);
  }

  async #ask(host: Host, { judge }: Look, notes: string): Promise<string> {
    const { planning, phase } = this;
    const { env, signal, timeoutMs = TIMEOUT_MS } = this.options;
    const choice = { config: planning.config().raw, provider: host.provider, phaseSection: phase.entry?.section };
    const { model, effort } = resolveModel(judge, choice);
    const session = await runSession(host, {
      root: planning.root,
      notes,
      autonomy: 'read-only',
      agent: judge,
      model: model === 'inherit' ? undefined : model,
      effort,
      env,
      signal,
      timeoutMs,
    });
    this.#usage.push(...(session.usage ?? []));
    await CostLedger.of(planning).book(host.name, session.usage, { phase: phase.number, step: 'review' });
    if (session.ok) return session.text;
    const why = session.timedOut ? `${host.title} took over ${timeoutMs / 1000} s.` : session.error;
    throw new PanError('session_failed', why ?? `${host.title} failed.`, { fix: 'Run the review again.' });
  }
}

function mendingPrompt(prompt: string, report: string, { message, fix }: PanError): string {
  const task = `Your first report was refused. ${message} ${fix} Give the whole report again, with the same findings.`;
  return [prompt, quoted({ title: 'Your first report', text: report }), task].filter(Boolean).join('\n\n');
}
