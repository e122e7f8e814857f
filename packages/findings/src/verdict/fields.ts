import type { Claim, Declined, Resolution, VerdictBlock } from '../claim.ts';
import { type Field, wordOf } from './field.ts';

const VERDICT = {
  pass: ['passed', 'approve', 'approved'],
  pass_with_warnings: ['passed_with_warnings', 'pass_with_warning', 'human_needed'],
  needs_fixes: ['needs_fix', 'needs_changes', 'fail', 'failed', 'gaps_found', 'issues_found', 'request_changes'],
};
const SEVERITY = {
  critical: ['blocker'],
  high: ['error', 'major'],
  medium: ['warning', 'moderate'],
  low: ['minor'],
  info: ['nit', 'note', 'suggestion'],
};
const STATUS = {
  resolved: ['fixed'],
  still_present: ['open', 'unresolved'],
  cannot_tell: ['can_t_tell'],
  disputed: [],
};
const KEYS = ['agent', 'verdict', 'findings', 'resolutions', 'declined'];
const EMPTY_WORDS =
  /\b(?:it|this|is|was|has|been|now|the|issue|bug|looks|all|see|above|fixed|resolved|done|addressed|verified|yes|ok|good|true|none|n\/?a|tbd|todo|lgtm|evidence)\b/gi;
const MAX_TEXT = 4_000;

export function readBlock(block: Field): VerdictBlock {
  for (const key of block.keys.filter((name) => !KEYS.includes(name))) {
    const stray = block.get(key);
    // Under a mistyped key, findings would be lost in silence.
    if (stray.isList && stray.items().some(({ keys }) => keys.includes('severity') || keys.includes('id')))
      throw stray.fault('is not a key of the block', `Its keys are: ${KEYS.join(', ')}.`);
  }
  const agent = block.get('agent').required().toLowerCase();
  if (/executor|planner/.test(agent))
    throw block.get('agent').fault(`is ${agent}, which does not judge work`, 'Have a reviewer write the report.');
  return {
    agent,
    verdict: block.get('verdict').choice(VERDICT),
    findings: block.get('findings').items().map(readClaim),
    resolutions: block.get('resolutions').items().map(readResolution),
    declined: readDeclined(block.get('declined')),
  };
}

function readClaim(item: Field): Claim {
  if (item.keys.length === 0)
    throw item.fault('has no fields', 'Give its class, severity, file, line, symbol, summary and evidence.');
  const path = item.get('file', 'path').text()?.replaceAll('`', '');
  const [, file, lineInPath] = /^(.+?)(?:(?::|#L)(\d+)(?:[-:]L?\d+)?)?$/s.exec(path ?? '') ?? [];
  const [quote, input] = [prose(item.get('quote')), prose(item.get('input', 'failing_input'))];
  const evidence = [
    prose(item.get('evidence')),
    quote && `\`\`\`\n${quote}\n\`\`\``,
    input && `Failing input: ${input}`,
  ];
  const summary = item.get('summary', 'title', 'description', 'message');
  if (!/[\p{L}\p{N}]/u.test(summary.required())) throw summary.fault('says nothing', 'Say what is wrong.');
  return {
    class: wordOf(item.get('class', 'category').required()),
    severity: item.get('severity').choice(SEVERITY),
    file,
    line: lineOf(item.get('line', 'lines')) ?? (Number(lineInPath) || undefined),
    symbol: item.get('symbol', 'function').text()?.replaceAll('`', ''),
    summary: prose(summary) ?? '',
    evidence: evidence.filter(Boolean).join('\n') || undefined,
    id: item.get('id').text()?.toLowerCase(),
  };
}

function prose(field: Field): string | undefined {
  const text = field.text()?.normalize();
  if (text && text.length > MAX_TEXT) throw field.fault(`is over ${MAX_TEXT} characters long`, 'Keep what matters.');
  return text;
}

function lineOf(field: Field): number | undefined {
  const text = field.text() ?? '';
  const number = /^(?:~|L|lines? )?(\d+)/i.exec(text)?.[1];
  if (number === undefined && !/^(?:n\/a|none|-)?$/i.test(text)) throw field.fault(`is "${text}"`, 'Give a number.');
  return Number(number) || undefined;
}

function readResolution(item: Field): Resolution {
  const id = item.get('id').required().toLowerCase();
  const status = item.get('status').choice(STATUS);
  const field = item.get('evidence', 'reason');
  const evidence = prose(field);
  if (status === 'resolved' && !/[\p{L}\p{N}]/u.test(evidence?.replace(EMPTY_WORDS, '') ?? '')) {
    const problem = evidence
      ? `is "${evidence}", which shows nothing`
      : 'is missing, and only evidence closes a finding';
    throw field.fault(problem, 'Quote the mended lines or name the test that passes, or else answer cannot_tell.');
  }
  return { id, status, evidence, reportLine: item.line };
}

/** A list of sentences or of `{ lens, what }`, or else a list for each lens. */
function readDeclined(field: Field, lens?: string): Declined[] {
  if (field.isList) return field.items().flatMap((item) => readDeclined(item, lens));
  if (field.keys.length === 0) {
    const what = prose(field);
    return what && !/^(?:none|nothing)\.?$/i.test(what) ? [{ lens, what }] : [];
  }
  if (!field.keys.some((key) => ['lens', 'what', 'reason', 'why'].includes(key)))
    return field.keys.flatMap((key) => readDeclined(field.get(key), key));
  const said = field.keys.filter((key) => key !== 'lens').map((key) => prose(field.get(key)));
  return [{ lens: wordOf(field.get('lens').text() ?? '') || lens, what: said.filter(Boolean).join(': ') }];
}
