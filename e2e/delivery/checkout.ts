import { execFile } from 'node:child_process'
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, relative } from 'node:path'
import { promisify } from 'node:util'
import { parseRemoteManifest, REMOTE_MANIFEST } from '@berth/build/manifest'
import { matchPage, pagesOf } from '@berth/deploy'
import { test as base, CHECKOUT } from '../support/index.ts'

export const run = promisify(execFile)

export const test = base.extend<{ folder: string }>({
  /** An empty folder, removed after the test. */
  folder: async ({ browserName: _ }, provide) => {
    const folder = mkdtempSync(join(tmpdir(), 'berth-delivery-'))
    await provide(folder)
    rmSync(folder, { recursive: true, force: true })
  },
})

/** The manifests of the remotes that the checkout has built. */
export function builtRemotes() {
  return readdirSync(join(CHECKOUT, 'remotes')).map((name) => {
    const path = join(CHECKOUT, 'remotes', name, 'dist', REMOTE_MANIFEST)
    return parseRemoteManifest(readFileSync(path, 'utf8'), path)
  })
}

/** Copies sources and builds, and borrows the installed dependencies. */
export function copyBuiltCheckout(target: string) {
  const borrowed: string[] = []
  cpSync(CHECKOUT, target, {
    recursive: true,
    filter(path) {
      if (basename(path) === 'node_modules') borrowed.push(relative(CHECKOUT, path))
      return !/^(node_modules|test-results|\.git|\.data|\.cache)$/.test(basename(path))
    },
  })
  for (const path of borrowed) symlinkSync(join(CHECKOUT, path), join(target, path))
}

/** Puts a line above the page at `path`, as a team's next release might. */
export function changePage(checkout: string, path: string, line: string) {
  const pages = builtRemotes().flatMap(({ declaration }) => pagesOf(declaration))
  const page = matchPage(pages, path)!.page
  addLine(join(checkout, 'remotes', page.remote), page.routes.at(-1)!.module!, line)
}

export function addLine(remote: string, module: string, line: string) {
  const file = join(remote, 'src/pages', module)
  renameSync(`${file}.tsx`, `${file}-before.tsx`)
  writeFileSync(
    `${file}.tsx`,
    `import Before from './${basename(file)}-before.tsx'
    export default () => <><p>${line}</p><Before /></>`,
  )
}
