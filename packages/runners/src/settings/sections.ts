const INI_SECTION = /^\[(?:tool:pytest|pytest|coverage:\w+|tox:tox|testenv[^\]]*)\].*(?:\r?\n(?!\[).*)*(?:\r?\n|$)/gm;
const PROPERTY_LINE = /^[^#\n]*(?:test|junit|surefire).*(?:\r?\n|$)/gim;

export function setupCfgSettings(from: string, into: string): string {
  return swapAll(INI_SECTION, from, into);
}

export function propertySettings(from: string, into: string): string {
  return swapAll(PROPERTY_LINE, from, into);
}

/** Whether two lists of pieces are the same but for white space. */
export function areAlike(first: readonly string[], second: readonly string[]): boolean {
  return first.join('').replace(/\s+/g, '') === second.join('').replace(/\s+/g, '');
}

function swapAll(piece: RegExp, from: string, into: string): string {
  const old = from.match(piece) ?? [];
  return areAlike(old, into.match(piece) ?? []) ? into : [into.replace(piece, ''), ...old].join('\n');
}
