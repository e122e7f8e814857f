/**
 * Reads the model settings of a `config.json`. Other tools write to the same keys, with values of their own, so a
 * value that PAN does not know earns a warning and the default.
 */
export class Settings {
  readonly warnings: string[] = [];
  private readonly config: unknown;

  constructor(config: unknown) {
    this.config = config;
  }

  text(...path: string[]): string | undefined {
    const value = path.reduce((group, key) => (group as Record<string, unknown> | undefined)?.[key], this.config);
    return (typeof value === 'string' && value.trim()) || undefined;
  }

  choice<T extends string>(choices: readonly T[], ...path: string[]): T | undefined {
    const written = this.text(...path);
    const chosen = choices.find((choice) => choice === written?.toLowerCase());
    if (written && !chosen)
      this.warnings.push(`${path.join('.')} is "${written}", which is ignored. Use ${choices.join(', ')}.`);
    return chosen;
  }
}
