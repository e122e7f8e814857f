/** What a change was meant to do. A change with no intent is judged on its own. */
export interface Intent {
  plans: readonly PlanIntent[];
  /** A person vouches for the truths that name no test. */
  untestedApproved?: boolean;
}

export interface PlanIntent {
  /** The document that the plan comes from, for messages. */
  file: string;
  /** `refactor`, `tests` and `docs` promise no new behaviour. */
  type: string;
  /** Files, folders or globs that the plan means to touch. */
  files: readonly string[];
  /** Old tests that the plan means to break: `file::name`, or a file for all of its tests. */
  changesBehaviour: readonly string[];
  /** It is still to be built, so it permits things and promises nothing. */
  isPending?: boolean;
  /** Ids of the requirements that the plan delivers. */
  requirements?: readonly string[];
  truths: readonly Truth[];
  artifacts: readonly Artifact[];
  keyLinks: readonly KeyLink[];
  /** What the builder reports having done. */
  claims?: Claims;
}

export interface Truth {
  text: string;
  /** The test that shows it, as `file::name`. */
  test?: string;
  line?: number;
}

export interface Artifact {
  path: string;
  minLines?: number;
  contains?: string;
  exports?: readonly string[];
  line?: number;
}

export interface KeyLink {
  from: string;
  to: string;
  /** A regular expression that shows the link. */
  pattern?: string;
  line?: number;
}

export interface Claims {
  file: string;
  created: readonly string[];
  modified: readonly string[];
}
