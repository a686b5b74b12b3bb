import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { rspack } from '@rspack/core'
import { onTestFinished } from 'vitest'
import type { ConfigFactory } from '../base.ts'
import { packageOf } from '../package-version.ts'
import { SINGLETONS } from '../singletons.ts'

const root = join(import.meta.dirname, '../../../..')
const PACKAGES = [...Object.keys(SINGLETONS).map(packageOf), '@berth/contracts', '@ark-ui/react']

/** Where the host is built. From outside, even a relative path to a package spells out the checkout's. */
export const IN_THE_CHECKOUT = join(root, '.cache')

/** A new folder. Packages that `files` do not supply are linked to the workspace's. */
export function scratchApp(files: Record<string, string>, parent = tmpdir()): string {
  mkdirSync(parent, { recursive: true })
  const folder = mkdtempSync(join(parent, 'berth-app-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true })
    writeFileSync(join(folder, file), text)
  }
  for (const name of PACKAGES) {
    const link = join(folder, 'node_modules', name)
    if (existsSync(link)) continue
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(
      join(root, name === '@ark-ui/react' ? 'shared/ui' : 'host', 'node_modules', name),
      link,
    )
  }
  return folder
}

/** Builds for production, and gives a reader of the output. Rejects with the build's errors. */
export async function compile(folder: string, config: ConfigFactory) {
  const compiler = rspack(config({}))
  const stats = await promisify(compiler.run.bind(compiler))()
  await promisify(compiler.close.bind(compiler))()
  const { errors = [] } = stats?.toJson('errors-only') ?? {}
  // rspack wraps a long message, and draws a rule beside it.
  const messages = errors.map(({ message }) => message.replace(/\n\s*│ /g, ' '))
  if (messages.length > 0) throw new Error(messages.join('\n'))
  return (file: string) => readFileSync(join(folder, 'dist', file), 'utf8')
}
