/** Park and Miller's generator: numbers from 0 to 1 that depend on the seed alone. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
