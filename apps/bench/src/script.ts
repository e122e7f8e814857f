export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Runs a bench. A failure is one line on stderr and exit status 2. */
export function run(main: () => Promise<void>): void {
  main().catch((error: Error) => {
    process.stderr.write(`${error.message}\n`);
    process.exitCode = 2;
  });
}
