import { defineConfig } from '@playwright/test'
import { findChromium } from '../scripts/lib/programs.ts'

const REAL_GUESTS = '**/real-guests.spec.ts'

export default defineConfig({
  testMatch: '**/*.spec.ts',
  // The longest test goes first, or it would run on alone at the end.
  projects: [
    { name: 'lab', testMatch: REAL_GUESTS },
    { name: 'panel', testIgnore: REAL_GUESTS },
  ],
  globalSetup: './support/empty-database.ts',
  // Each runs a browser and a panel, and two cores have time left while both wait for a node.
  workers: 3,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    locale: 'en-US',
    timezoneId: 'UTC',
    // Without a graphics card, drawing animations takes much of the time. The kit's own tests keep them.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        // A profile's pages share a renderer, which keeps the scripts that it has compiled.
        '--process-per-site',
        // A test's page is gone before optimising its scripts has paid off.
        '--js-flags=--no-turbofan --no-maglev --no-flush-bytecode --min-semi-space-size=32',
      ],
    },
  },
})
