import { PanError } from '@pan/store';
import { eventsOf, type Reply, refusal } from './reply.ts';
import type { Answer, Call, Source } from './source.ts';
import { PLAIN_USAGE, type Usage } from './usage.ts';

const VENDORS = {
  anthropic: { url: 'https://api.anthropic.com', header: 'x-api-key', scheme: '' },
  openai: { url: 'https://api.openai.com', header: 'authorization', scheme: 'Bearer ' },
  google: { url: 'https://generativelanguage.googleapis.com', header: 'x-goog-api-key', scheme: '' },
};

export type Vendor = keyof typeof VENDORS;

export interface UpstreamOptions {
  /** Whose key it is: `anthropic`, `openai`, `google`, or the base URL of a gateway. It goes nowhere else. */
  to: string;
  apiKey: string;
  maxUsd: number;
  /** In dollars. A model with no price is never called. */
  price(model: string, usage: Usage): number | undefined;
}

export interface Upstream extends Source {
  spentUsd(): number;
}

// The host's own credentials and session ids stay here.
const PASSED_ON = ['accept', 'anthropic-version', 'anthropic-beta', 'openai-beta'];
const PASSED_BACK = ['retry-after', 'x-should-retry'];
const CHARACTERS_PER_TOKEN = 4;

/**
 * A real model, paid for with an API key and metered by the usage in its answers. A request is only sent if its likely
 * cost fits the budget beside those under way, so the budget can be passed by no more than the error of those guesses.
 */
export function upstream(options: UpstreamOptions): Upstream {
  const { to, apiKey, maxUsd, price } = checked(options);
  let [spent, promised, longestOutput] = [0, 0, 0];

  async function answer(call: Call): Promise<Answer> {
    const { model } = call.conversation;
    const { vendor } = call.protocol;
    if (to in VENDORS && to !== vendor) return trouble(`The key is for ${to}, but this host speaks to ${vendor}.`);
    const body = JSON.stringify(call.body);
    const guess = price(model, { ...PLAIN_USAGE, input: body.length / CHARACTERS_PER_TOKEN, output: longestOutput });
    if (guess === undefined) return trouble(`${model} has no price, so the budget could not be kept.`);
    if (!(spent + promised + guess <= maxUsd)) {
      return trouble(`The budget of $${maxUsd} does not cover another request: $${spent.toFixed(4)} is spent.`);
    }

    promised += guess;
    // An answer that breaks off, or gives no usage, may still be billed.
    let cost = guess;
    try {
      const reply = await forward(call, body, { to, apiKey });
      if (reply.status !== 200) {
        cost = 0;
        return { reply, trouble: `The model's API answered ${reply.status}: ${reply.body.slice(0, 300)}` };
      }
      const usage = call.protocol.usageIn(eventsOf(reply));
      cost = (usage && price(model, usage)) ?? guess;
      longestOutput = Math.max(longestOutput, usage?.output ?? 0);
      return { reply };
    } catch (error) {
      return trouble(`The model's API gave no answer: ${(error as Error).cause ?? error}`, 502);
    } finally {
      promised -= guess;
      spent += cost;
    }
  }
  return Object.assign(answer, { spentUsd: () => spent, secrets: [apiKey] });
}

function trouble(message: string, status = 400): Answer {
  return { reply: refusal(status, message), trouble: message };
}

async function forward(
  call: Call,
  body: string,
  { to, apiKey }: Pick<UpstreamOptions, 'to' | 'apiKey'>,
): Promise<Reply> {
  const vendor = VENDORS[call.protocol.vendor];
  const url = new URL((to in VENDORS ? vendor.url : to.replace(/(\/v1(beta)?)?\/*$/, '')) + call.url);
  url.searchParams.delete('key');
  const headers = {
    ...pick(PASSED_ON, (name) => call.headers[name]),
    'content-type': 'application/json',
    [vendor.header]: vendor.scheme + apiKey,
  };
  // A redirect would take the key along.
  const response = await fetch(url, { method: 'POST', headers, body, redirect: 'error' });
  return {
    status: response.status,
    contentType: response.headers.get('content-type') ?? 'application/json',
    headers: pick(PASSED_BACK, (name) => response.headers.get(name)),
    body: (await response.text()).replaceAll(apiKey, '<<secret>>'),
  };
}

function pick(names: string[], read: (name: string) => unknown): Record<string, string> {
  return Object.fromEntries(names.filter(read).map((name) => [name, String(read(name))]));
}

function checked(options: UpstreamOptions): UpstreamOptions {
  const { to = '', maxUsd, price } = options;
  const apiKey = options.apiKey?.trim() ?? '';
  const refuse = (message: string, fix: string): never => {
    throw new PanError('invalid_upstream', message, { fix });
  };
  if (!/^[!-~]+$/.test(apiKey) || apiKey.startsWith('sk-ant-oat')) {
    refuse('A real model needs an API key.', "Give a pay-per-use key. A subscription's login is never used.");
  }
  if (!Number.isFinite(maxUsd) || maxUsd <= 0 || typeof price !== 'function') {
    refuse('A real model needs a budget.', 'Give the most that it may cost in dollars, above 0, and its prices.');
  }
  const { protocol, hostname = '' } = URL.canParse(to) ? new URL(to) : ({} as Partial<URL>);
  const isLocal = protocol === 'http:' && ['127.0.0.1', 'localhost', '[::1]'].includes(hostname);
  if (!Object.hasOwn(VENDORS, to) && protocol !== 'https:' && !isLocal) {
    refuse(`A key cannot be sent to ${JSON.stringify(to)}.`, 'Name anthropic, openai or google, or give an https URL.');
  }
  return { ...options, apiKey };
}
