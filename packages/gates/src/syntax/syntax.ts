import type { Tree } from 'web-tree-sitter';
import { Node } from './node.ts';
import type { Declaration, Import, Language, Test } from './types.ts';

/** One parsed file, and its outline in terms that all languages share. */
export class Syntax {
  readonly root: Node;
  #tests: Test[] | undefined;
  #declarations: Declaration[] | undefined;
  #imports: Import[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly language: Language,
    readonly parsed: { tree: Tree; input: string },
  ) {
    this.root = new Node(parsed.tree.rootNode, this);
  }

  get tests(): Test[] {
    this.#tests ??= this.language.tests(this);
    return this.#tests;
  }

  get declarations(): Declaration[] {
    this.#declarations ??= this.language.declarations(this);
    return this.#declarations;
  }

  get imports(): Import[] {
    this.#imports ??= this.language.imports(this);
    return this.#imports;
  }

  /** The innermost test that holds the node. */
  testAt(node: Node): Test | undefined {
    return this.tests.findLast((test) => test.node.contains(node));
  }
}
