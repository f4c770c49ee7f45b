import { defineConfig } from 'vitest/config';

const SLOW = 'tests/**/*.slow.test.ts';

// Real compilers on a busy machine. No test asserts a speed.
const timeouts = { testTimeout: 300_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    globalSetup: 'tests/support/setup.ts',
    maxWorkers: '100%',
    projects: [
      { test: { ...timeouts, name: 'quick', include: ['tests/**/*.test.ts'], exclude: [SLOW] } },
      { test: { ...timeouts, name: 'slow', include: [SLOW] } },
    ],
  },
});
