import { createProject } from '@pan/fixtures';
import { describe, test } from 'vitest';
import { dialects, keepsContract } from './javascript-contract.ts';

describe('node:test', () => keepsContract(test, dialects['node:test']));

describe('vitest', () => keepsContract(test, dialects.vitest, { create: (files) => createProject('vitest', files) }));
