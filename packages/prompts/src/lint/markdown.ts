const FENCE = /^ *(`{3,})(\S*)\n(.*?)^ *\1$/gms;

export function fences(text: string): { language: string; lines: string[] }[] {
  return [...text.matchAll(FENCE)].map(([, , language = '', content = '']) => ({
    language,
    lines: content.split('\n').flatMap((line) => line.trim() || []),
  }));
}

/** The text outside fences, a paragraph to a line. */
export function prose(text: string): string {
  return text.replace(FENCE, '').replace(/(?<!\n)\n(?!\n) */g, ' ');
}

/** What is set as code: the spans in backticks, and the lines of shell blocks. */
export function code(text: string): string[] {
  const spans = [...prose(text).matchAll(/`([^`]+)`/g)].map(([, span = '']) => span);
  return [...spans, ...fences(text).flatMap(({ language, lines }) => (language === 'sh' ? lines : []))];
}

/** Each call of a PAN verb in some Markdown. */
export function callsIn(text: string): string[] {
  return code(text).filter((span) => span.startsWith('pan '));
}

export function flagsIn(text: string): string[] {
  return text.match(/(?<![\w-])--[a-z][\w-]*/g) ?? [];
}
