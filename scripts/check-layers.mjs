import { findLayerFaults } from './layers.mjs';

const faults = findLayerFaults(process.cwd());
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
