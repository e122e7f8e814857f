import { testHost } from './contract.ts';

testHost('codex');
