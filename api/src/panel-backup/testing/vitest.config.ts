import { defineConfig } from 'vitest/config'

/** For `npm run fixture`, which drives a panel with the tests' helpers. */
export default defineConfig({
  test: {
    name: process.env.BERTH_TEST_DATABASE_URL ? 'postgres' : 'embedded',
    include: ['api/src/panel-backup/testing/make-fixture.ts'],
    globalSetup: 'api/src/testing/database-template.ts',
    testTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
})
