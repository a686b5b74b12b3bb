import type { BrowserContext } from '@playwright/test'

/** Makes each violation of the content security policy a console error. */
export async function reportPolicyViolations(context: BrowserContext): Promise<void> {
  await context.addInitScript(() => {
    document.addEventListener('securitypolicyviolation', (event) => {
      console.error(`CSP violation: ${event.effectiveDirective} refused ${event.blockedURI}`)
    })
  })
}

/** With two guards on a page, the router only warns, and drops what the older one protects. */
const SECOND_GUARD = 'only supports one blocker'

/** Collects console errors, uncaught errors and CSP violations. */
export class ConsoleGuard {
  readonly #errors: string[] = []
  readonly #allowed: RegExp[] = []

  watch(context: BrowserContext): void {
    context.on('console', (message) => {
      if (message.type() === 'error' || message.text().includes(SECOND_GUARD))
        this.#errors.push(`${message.text()} (${message.location().url})`)
    })
    context.on('weberror', (error) => this.#errors.push(`Uncaught: ${error.error().stack}`))
  }

  /** A status allows the line that Chromium logs for such a reply; a pattern sees text and URL. */
  allow(...expected: (number | RegExp)[]): void {
    for (const one of expected) {
      this.#allowed.push(
        typeof one === 'number' ? new RegExp(`responded with a status of ${one}`) : one,
      )
    }
  }

  unexpected(): string[] {
    return this.#errors.filter((error) => !this.#allowed.some((pattern) => pattern.test(error)))
  }
}
