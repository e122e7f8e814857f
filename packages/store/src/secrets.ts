export interface Secret {
  kind: string;
  value: string;
  /** Tests and manuals make up values of this shape, and no issuer's mark tells those from real ones. */
  isGeneric: boolean;
}

/** `clue` is text that every match holds: finding none is much quicker than compiling the pattern. */
type Shape = [kind: string, clue: string, pattern: RegExp];

const ISSUED: Shape[] = [
  [
    'a private key',
    'PRIVATE KEY',
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,40}[\w+/=]{4,80}/g,
  ],
  ['an AWS access key', 'IA', /\bA[KS]IA[A-Z\d]{16}\b/g],
  ['a GitHub token', 'gh', /\bgh[pousr]_[A-Za-z\d]{36,255}/g],
  ['a GitHub token', 'github_pat_', /\bgithub_pat_\w{50,255}/g],
  ['a GitLab token', 'glpat-', /\bglpat-[\w-]{20,255}/g],
  ['an API key', 'sk-', /(?<![\w-])sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{24,255}|[A-Za-z\d]{32,255})/g],
  ['a Google API key', 'AIza', /\bAIza[\w-]{35}/g],
  ['a Slack token', 'xox', /\bxox[abeprs]-\d[A-Za-z\d-]{18,255}/g],
  ['a Slack webhook', 'hooks.slack.com', /hooks\.slack\.com\/services\/T\w{6,20}\/B\w{6,20}\/\w{20,40}/g],
  ['a Stripe key', 'k_live_', /\b[rs]k_live_[A-Za-z\d]{20,255}/g],
  ['an npm token', 'npm_', /\bnpm_[A-Za-z\d]{36}\b/g],
  ['a PyPI token', 'pypi-', /\bpypi-AgE[\w-]{50,255}/g],
  ['a Hugging Face token', 'hf_', /\bhf_[A-Za-z\d]{34}\b/g],
  ['a SendGrid key', 'SG.', /\bSG\.[\w-]{22}\.[\w-]{43}/g],
];

const NAME = /(?:secret|token|password|(?:api|access|secret)[_-]?key)["']?\]?/.source;
/** An assignment, with or without a type, or the fallback for a variable of the environment. */
const BEFORE_QUOTED = /(?:: ?&?\w{1,12})? ?(?::=|=>|\|\||\?\?|[:=,]) ?["'`]/.source;
/** As in a .env, YAML or INI file. In code, a bare value is a name. */
const BEFORE_BARE = /=|: (?=[\w+/=-]{24,255}$)| = (?=[\w+/]{40}$)/.source;

const GENERIC: Shape[] = [
  ['a signed token', 'eyJ', /(?<![\w-])(eyJ[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]{20,2000})/g],
  ['a password in a URL', '@', /:\/\/[^\s:@/]{0,64}:([\w%+=!*-]{10,128})@(?!localhost|127\.)/g],
];

const CREDENTIAL: Shape = [
  'a credential',
  '',
  new RegExp(`${NAME}(?:${BEFORE_QUOTED}|${BEFORE_BARE})([\\w+/=-]{24,255})(?![\\w.(])`, 'gim'),
];
const CREDENTIAL_CLUES = ['secret', 'token', 'password', 'key'];

const PLACEHOLDER = /example|placeholder|dummy|fake|redacted|your[_-]|x{8}|0{12}/i;
const RANDOM = /^(?!0x)(?=.*\d.*\d)(?:(?=.*[a-z])(?=.*[A-Z])|(?=.*[a-f])[\da-f]{32,}$)/;

export function secretsIn(text: string): Secret[] {
  const find = (shapes: Shape[], isGeneric: boolean): Secret[] =>
    shapes
      .filter(([, clue]) => text.includes(clue))
      .flatMap(([kind, , pattern]) =>
        [...text.matchAll(pattern)].map(([whole, value = whole]) => ({ kind, value, isGeneric })),
      );
  const lower = text.toLowerCase();
  const generic = CREDENTIAL_CLUES.some((clue) => lower.includes(clue)) ? [...GENERIC, CREDENTIAL] : GENERIC;
  return [...find(ISSUED, false), ...find(generic, true).filter(({ value }) => RANDOM.test(value))].filter(
    ({ value }) => !PLACEHOLDER.test(value),
  );
}

const KEY_BLOCK = /-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*-----|$)/gs;
const BEARER = /(?<=\bBearer )[\w.~+/=-]{16,}/g;

/** Puts `mark` in place of the `known` secrets and of anything that is shaped like one. */
export function redact(text: string, mark: string, known: readonly string[] = []): string {
  const rest = text.replace(KEY_BLOCK, mark).replace(BEARER, mark);
  const secrets = [...known, ...secretsIn(rest).map(({ value }) => value)];
  return secrets.reduce((clean, secret) => clean.replaceAll(secret, mark), rest);
}
