/** The literals in some code, as `Node.code` spells it. */
export function literalsOf(code: string): string[] {
  return code.match(/"(?:[^"]|"(?! |$))*"|(?<![\w$])\d[\d.]*|\b(true|false)\b/gi) ?? [];
}

/** Whether new code has all the literals of the old in their order, as it has after gaining an argument. */
export function keepsLiterals(old: string, now: string): boolean {
  const wanted = literalsOf(old);
  return (
    literalsOf(now).reduce((matched, literal) => matched + Number(literal === wanted[matched]), 0) >= wanted.length
  );
}

/** The same, in any order. */
export function hasLiterals(old: string, now: string): boolean {
  const available = new Set(literalsOf(now));
  return literalsOf(old).every((literal) => available.has(literal));
}
