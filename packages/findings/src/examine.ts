import { type Claim, isBlocking, type Sighting } from './claim.ts';
import { type Code, contentOf, textsNamedIn } from './code.ts';
import { mentions } from './identity/symbols.ts';
import { markedIn, quotedLines, STATEMENT, withoutMarked } from './quotes.ts';
import { squeezed } from './spans.ts';

const PLACE = /\blines? \d+(?:\s?-\s?\d+)?|[\w./-]+\.\w+:\d+(?:-\d+)?/gi;
const VALUE =
  /(?<![\w.])-?\d|\[\s*\]|\{\s*\}|(?<!\w)(["'])[^"'\n]*\1(?!\w)|[?&]\w+=\S|\.\.\/|\b(?:null|nil|None|undefined|NaN|true|false|empty)\b/;
const OUTCOME =
  /\b(?:returns|returned|gives|gave|got|yields|throws|threw|raises|raised|panics|crashes|prints|outputs|produces|responds|results? in|evaluates to|leaves|hangs|fails|failed|expected|instead of|should (?:be|give|return)|failing input)\b|\s->\s|→|\)\s*=>\s*[-\d"'[]|\binput\s*[:=]/i;

/** Sets a claim against the code. A grave one stands only if it quotes lines that exist, or gives a failing input. */
export async function examine(claim: Claim, code: Code): Promise<Sighting> {
  const file = claim.file && code.locate(claim.file);
  const text = file && code.read(file);
  const quoted = quotedLines(claim.evidence ?? '', text ?? '');
  const pointed = claim.line && squeezed(text?.split('\n')[claim.line - 1] ?? '').slice(0, 120);
  const sighting = {
    ...claim,
    file,
    content: contentOf(code, file),
    quoted: quoted.length > 0 ? quoted : undefined,
    pointed: pointed || undefined,
    symbolFound: mentions(text ?? '', claim.symbol) || undefined,
  };
  if (!isBlocking(claim) || claim.key !== undefined) return sighting;
  const because = sighting.quoted ? undefined : await lackOfEvidence(sighting, code);
  if (because) return { ...sighting, severity: 'medium', downgraded: { from: claim.severity, because } };
  return { ...sighting, version: await code.version?.(file) };
}

async function lackOfEvidence({ file, symbol, evidence }: Claim, code: Code): Promise<string | undefined> {
  if (!evidence) return 'It gives no evidence.';
  if (givesFailingInput(evidence, symbol)) return undefined;
  const isQuoted = (text: string | undefined): boolean => quotedLines(evidence, text ?? '').length > 0;
  if (textsNamedIn(evidence, code).some(isQuoted) || (file && isQuoted(await code.before?.(file)))) return undefined;
  if (file && code.read(file) === undefined) return `There is no file ${file}.`;
  return markedIn(evidence).length > 0 || STATEMENT.test(evidence)
    ? `The code that it quotes is not in ${file ?? 'any file that it names'}.`
    : 'It neither quotes the code nor gives a failing input.';
}

/** A concrete value, and what comes of it. Code that is not in the file supplies neither. */
function givesFailingInput(evidence: string, symbol = ''): boolean {
  // An input is a value, or a call from outside. A chain such as `this.items.pop()` is the function's own code.
  const isInner = (code: string): boolean => /^\w+\.\w+\./.test(code) && !(symbol && code.includes(`${symbol}(`));
  const text = withoutMarked(evidence, (code) => STATEMENT.test(code) || isInner(code)).replace(PLACE, ' ');
  const isBareCode = /;\s*(?:$|\/\/)|^\s*(?:return|if|const|let|var|throw|raise)\s.*[(=]/.test(text);
  return !isBareCode && VALUE.test(text) && OUTCOME.test(text);
}
