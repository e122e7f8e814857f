import { testWith } from '@pan/fixtures';
import { describe } from 'vitest';
import { SEEDS, tellsWeakFromStrong } from '../mutation/seeds.ts';

describe('weak tests show survivors, and strong ones none', () => {
  // A constant in Go or Rust has no switch: it takes a run without the mutant, and two with it.
  for (const [name, toolchain, seed, rewrites] of [
    ['vitest 3', 'vitest@3', SEEDS.vitest],
    ['jest', 'jest', SEEDS.jest],
    ['mocha', 'mocha', SEEDS.mocha],
    ['mocha with modules', 'mocha', SEEDS['mocha with modules']],
    ['pytest', 'pytest', SEEDS.pytest],
    ['go', 'go', SEEDS.go, 3],
    ['cargo', 'cargo', SEEDS.cargo, 3],
    ['maven', 'maven', SEEDS.maven],
    ['gradle', 'gradle', SEEDS.maven],
  ])
    testWith(toolchain)(name, () => tellsWeakFromStrong(toolchain, seed, rewrites));
});
