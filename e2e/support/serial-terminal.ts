import { expect, type Page } from '@playwright/test'
import { expectConnection } from './screens.ts'

const BOOT = { timeout: 180_000 }

/** The small guest's shell, on a page that shows its serial console. */
export class SerialTerminal {
  readonly #page: Page
  #commands = 0

  constructor(page: Page) {
    this.#page = page
  }

  /** Waits for the guest to boot, and gives its answer to the password: a shell or a refusal. */
  async signIn(user: string, password: string): Promise<'shell' | 'refused'> {
    await expectConnection(this.#page, 'Connected')
    // A prompt that came before the console opened is not shown again unasked, and what is typed
    // just before a prompt is thrown away.
    await expect(async () => {
      const screen = await this.#screen()
      if (!screen.endsWith('Password:')) await this.#type(screen.endsWith('login:') ? user : '')
      await expect.poll(() => this.#screen(), { timeout: 5000 }).toMatch(/Password:$/)
    }).toPass(BOOT)
    await this.#type(password)
    await expect.poll(() => this.#screen(), BOOT).toMatch(/(#|login:)$/)
    return (await this.#screen()).endsWith('#') ? 'shell' : 'refused'
  }

  /** Gives what the line printed. */
  async run(line: string): Promise<string> {
    const number = ++this.#commands
    // The quotes keep the line's echo from looking like its output.
    await this.#type(`clear; echo 'from'${number}; ${line}; echo 'to'${number}`)
    const output = new RegExp(`from${number}\n(.*)to${number}\n.*#$`, 's')
    await expect.poll(() => this.#screen(), BOOT).toMatch(output)
    return output.exec(await this.#screen())![1]!.trim()
  }

  async #type(line: string): Promise<void> {
    await this.#page.getByRole('textbox', { name: 'Server terminal' }).focus()
    if (line) await this.#page.keyboard.insertText(line)
    await this.#page.keyboard.press('Enter')
  }

  async #screen(): Promise<string> {
    const rows = await this.#page.locator('.xterm-rows > div').allTextContents()
    return rows
      .map((row) => row.replaceAll('\u00a0', ' ').trimEnd())
      .join('\n')
      .trim()
  }
}
