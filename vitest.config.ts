import { defineConfig } from 'vitest/config'
import { LongestFirst } from './scripts/lib/longest-first.ts'

const ON_A_DATABASE = 'api/src/**/*.db.test.ts'
const DATABASE_SETUP = ['api/src/testing/build-command.ts', 'api/src/testing/database-template.ts']

/**
 * Where PostgreSQL runs every feature's tests, the embedded database repeats only those of what
 * lies beneath the features. The browser tests all run on it besides.
 */
const BENEATH_THE_FEATURES = [
  'api/src/{commands,database,jobs}/*.db.test.ts',
  'api/src/http/{admin-routes,requests}.db.test.ts',
]
const hasPostgres = Boolean(process.env.BERTH_TEST_DATABASE_URL)

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // More than the cores, since the API's tests mostly wait for the simulated node.
    maxWorkers: 4,
    // Sharing a worker spares each file loading the code again, and compiling PGlite.
    isolate: false,
    // Optimising PGlite's WebAssembly would cost each worker more than it can gain.
    execArgv: ['--liftoff-only'],
    // The projects share most of their modules, which are then transformed once.
    experimental: { fsModuleCache: true },
    sequence: { sequencer: LongestFirst },
    expect: { poll: { timeout: 30_000, interval: 100 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{api,deploy,scripts}/**/*.test.ts', 'shared/{build,contracts}/**/*.test.ts'],
          exclude: ['**/node_modules', ON_A_DATABASE],
        },
      },
      {
        extends: true,
        test: {
          name: 'front-end',
          include: ['{host,remotes,shared/sdk,shared/ui}/**/*.test.{ts,tsx}'],
          exclude: ['**/node_modules'],
          // Its modules hold a page's state. A context for each file costs less than a process.
          pool: 'vmForks',
          isolate: true,
        },
      },
      {
        extends: true,
        test: {
          name: 'embedded',
          include: hasPostgres ? BENEATH_THE_FEATURES : [ON_A_DATABASE],
          globalSetup: DATABASE_SETUP,
        },
      },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: [ON_A_DATABASE],
          globalSetup: DATABASE_SETUP,
          setupFiles: 'api/src/testing/skip-without-postgres.ts',
        },
      },
    ],
  },
})
