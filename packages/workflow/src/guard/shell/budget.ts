const MAX_STEPS = 100_000;
const CHARACTERS_A_STEP = 256;

/** Bounds the work on one script, since loops, braces and variables multiply what is typed. */
export class Budget {
  private spent = 0;

  spend(steps: number): void {
    this.spent += steps;
    if (this.spent > MAX_STEPS) throw new RangeError('The command takes more than 100,000 steps to follow.');
  }

  spendOn(text: string): void {
    this.spend(1 + text.length / CHARACTERS_A_STEP);
  }
}
