import type { Node } from './node.ts';
import type { Syntax } from './syntax.ts';

export interface Test {
  /** Enclosing groups, outermost first, then its own name, as the runner reports them. */
  titles: string[];
  /** The call or function that defines it. */
  node: Node;
  body: Node | undefined;
  /** The runner builds the name from data, so `titles` is only its pattern. */
  dynamicName: boolean;
  /** Its own marks and those of its groups and its file. */
  marks: Mark[];
  /** What it is run over, where that is written outside `node`. */
  tables: Node[];
}

export interface Mark {
  kind: 'skip' | 'todo' | 'fails' | 'focus';
  node: Node;
  applies: 'always' | 'sometimes' | 'never';
}

export interface Declaration {
  name: string;
  /** The classes, objects or modules around it, outermost first. */
  owners: string[];
  kind: 'function' | 'value' | 'type';
  exported: boolean;
  node: Node;
  /** The function, or the value's initialiser. Missing where only members can be replaced. */
  value?: Node | undefined;
}

export interface Import {
  node: Node;
  from: string;
  /** Empty if it is there for its effects. A wildcard is named `*`. */
  names: { local: string; imported: string; node: Node }[];
}

export type BlankStyle = 'empty' | 'odd';

export type LanguageName = 'javascript' | 'python' | 'go' | 'rust' | 'java';

/** All that is particular to a language. The rest is written once, over this. */
export interface Language {
  name: LanguageName;
  extensions: RegExp;
  grammar(path: string): string;
  /** Text of the same length that the grammar reads better. */
  prepare?(text: string): string;
  /** For text that the grammar rejects: the same length without the grammar's gaps, or undefined if it is invalid. */
  repair?(path: string, text: string): Promise<string | undefined>;
  /** Matches any file that might hold a test. */
  hasTests: RegExp;
  /** For `testBlocks`: how a line in the heading of a test begins, how a group does, and any string or comment. */
  testStart: RegExp;
  groupStart?: RegExp;
  stringOrComment: RegExp;
  tests(file: Syntax): Test[];
  declarations(file: Syntax): Declaration[];
  imports(file: Syntax): Import[];
  /** Names that the runner or the language calls without being asked. */
  hooks: RegExp;
  /** For languages that keep tests beside the code. `hint` matches any file that does. */
  inFileTests?: { hint: RegExp; find(file: Syntax): Node[] };
  /** A body for this function that does nothing useful. */
  blankBody(fn: Node, style: BlankStyle): string;
  /** Dynamic languages only: an expression for a value that no test expects. */
  oddValue?: string;
  /** Last edits that keep a blanked file compiling. */
  relax?(text: string): string;
}
