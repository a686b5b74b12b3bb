import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    passWithNoTests: true,
    // The kit imports fonts, which Node alone cannot.
    server: { deps: { inline: ['@berth/ui'] } },
  },
})
