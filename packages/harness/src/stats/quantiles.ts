/** The z below which a standard normal variable falls with probability `p`. */
export function normalQuantile(p: number): number {
  return p < 0.5 ? -normalQuantile(1 - p) : solve(normalCentre, 2 * p - 1, 9);
}

/** The t such that Student's distribution has `confidence` between -t and t. */
export function studentBound(confidence: number, degrees: number): number {
  return Math.sqrt(degrees) * Math.tan(solve((angle) => studentCentre(angle, degrees), confidence, Math.PI / 2));
}

/** P(|Z| < z), by the series z + z³/3 + z⁵/15 + ..., whose terms are all positive. */
function normalCentre(z: number): number {
  let sum = 0;
  for (let term = z, odd = 3; sum + term > sum; term *= (z * z) / odd, odd += 2) sum += term;
  return sum * Math.exp((-z * z) / 2) * Math.sqrt(2 / Math.PI);
}

/** P(|T| < √degrees · tan angle), by the finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function studentCentre(angle: number, degrees: number): number {
  const cos = Math.cos(angle);
  const isOdd = degrees % 2 === 1;
  let sum = 0;
  for (let power = isOdd ? 1 : 0, term = cos ** power; power < degrees - 1; power += 2) {
    sum += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}

/** Where a rising function reaches `target`, between 0 and `high`. */
function solve(rising: (x: number) => number, target: number, high: number): number {
  let low = 0;
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (rising(middle) < target) low = middle;
    else high = middle;
  }
  return low;
}
