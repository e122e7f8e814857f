import { test } from 'vitest';
import { SEEDS, tellsWeakFromStrong } from './seeds.ts';

test.each(['vitest', 'node'])('%s: weak tests show survivors, and strong ones none', (toolchain) =>
  tellsWeakFromStrong(toolchain, SEEDS[toolchain]),
);
