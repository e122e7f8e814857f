import { testHost } from './contract.ts';

testHost('opencode');
