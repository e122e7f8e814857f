import type { Tree } from 'web-tree-sitter';
import { Node } from './node.ts';
import type { Declaration, Import, Language, Test } from './types.ts';

/** One parsed file, and its outline in terms that all languages share. */
export class Syntax {
  readonly root: Node;
  #tests: Test[] | undefined;
  #testsByNode: Map<Node, Test> | undefined;
  #inFileTests: Node[] | undefined;
  #declarations: Declaration[] | undefined;
  #imports: Import[] | undefined;

  /** @internal */
  constructor(
    readonly path: string,
    readonly text: string,
    readonly language: Language,
    tree: Tree,
  ) {
    this.root = new Node(tree.rootNode, this);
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

  /** The statements that hold tests, in a file that keeps them beside its code. */
  get inFileTests(): Node[] {
    const { inFileTests } = this.language;
    this.#inFileTests ??= inFileTests?.hint.test(this.text) ? inFileTests.find(this) : [];
    return this.#inFileTests;
  }

  /** The innermost test that holds the node. */
  testAt(node: Node): Test | undefined {
    this.#testsByNode ??= new Map(this.tests.map((test) => [test.node, test]));
    return this.#testsByNode.get(node) ?? (node.parent && this.testAt(node.parent));
  }
}
