import { isBlocking, type Resolution } from './claim.ts';
import { type Code, contentOf, textsNamedIn } from './code.ts';
import type { Finding } from './findings.ts';
import { assertedIn, holds } from './quotes.ts';

/** Sets a `resolved` against the code. One that the code belies becomes `cannot_tell`, with the reason. */
export async function examineResolution(resolution: Resolution, finding: Finding, code: Code): Promise<Resolution> {
  const { status, evidence = '' } = resolution;
  // What code measured, code closes.
  if (status !== 'resolved' || finding.key !== undefined || finding.status === 'fixed') return resolution;
  const unproven = (await falseQuote(evidence, finding, code)) ?? (await lackOfChange(finding, code));
  return unproven ? { ...resolution, status: 'cannot_tell', unproven } : resolution;
}

async function falseQuote(evidence: string, { file, summary }: Finding, code: Code): Promise<string | undefined> {
  const near = [file && code.read(file), ...textsNamedIn(evidence, code), summary];
  const lacking = (quotes: string[], texts: (string | undefined)[]): string[] =>
    quotes.filter((quote) => !texts.some((text) => text && holds(text, quote)));
  const strays = lacking(assertedIn(evidence), near);
  const [absent] = strays.length > 0 ? lacking(strays, (await code.changed?.()) ?? []) : [];
  return absent && `\`${absent}\` is not in ${file ? `${file} or in ` : ''}any file that has changed.`;
}

async function lackOfChange(finding: Finding, code: Code): Promise<string | undefined> {
  const last = finding.sightings.findLast(({ downgraded }) => !downgraded);
  if (!isBlocking(finding) || !last?.version || last.content !== contentOf(code, last.file)) return undefined;
  return last.version === (await code.version?.(last.file)) ? 'Nothing has changed since it was reported.' : undefined;
}
