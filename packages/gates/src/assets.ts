/** The parser's runtime and its grammars, which the build copies here. */
export function grammarFile(name: string): URL {
  return new URL(`../assets/grammars/${name}.wasm`, import.meta.url);
}
