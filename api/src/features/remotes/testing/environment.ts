import { cpSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { temporaryFolder, writeRemote } from '@berth/deploy/testing'
import type { BootData } from '@berth/sdk/boot'
import type { Role } from '@berth/sdk/declaration'
import {
  test as base,
  type Client,
  startTestPanel,
  type Storage,
  unique,
} from '../../../testing/index.ts'

/** Changes a store's files as the command would, behind the panel's back. */
class TestStore {
  readonly folder: string

  constructor({ env }: Storage) {
    this.folder = join(env.BERTH_DATA_DIR, 'store')
  }

  /** A new remote in the versions 1.0.0 and 2.0.0. The second may own another path. */
  publish(role: Role, secondPath?: string) {
    const name = unique(role)
    const [first, second] = [`/${name}/:id`, secondPath ?? `/${name}/:id`].map((path, index) => {
      const version = `${index + 1}.0.0`
      const routes = [{ path, role, module: 'page' }]
      const { folder, hash } = writeRemote(temporaryFolder(), name, {
        routes,
        version,
        text: version,
      })
      cpSync(folder, join(this.folder, 'remotes', name, version), { recursive: true })
      return { [name]: { version, hash } }
    })
    return { name, first, second }
  }

  prune(name: string, version: string) {
    rmSync(join(this.folder, 'remotes', name, version), { recursive: true })
  }

  setEnvironment(content: object | string) {
    const file = join(this.folder, 'environments', 'staging.json')
    mkdirSync(join(this.folder, 'environments'), { recursive: true })
    writeFileSync(`${file}.next`, typeof content === 'string' ? content : JSON.stringify(content))
    renameSync(`${file}.next`, file)
  }
}

/** A test whose panel follows the environment `staging`. */
export const test = base.extend<{ store: TestStore }>({
  store: [({ storage }, provide) => provide(new TestStore(storage)), { scope: 'file' }],
  panel: [
    async ({ storage, store }, provide) => {
      store.setEnvironment({ remotes: {} })
      const panel = await startTestPanel(storage, {
        env: { BERTH_STORE: store.folder, BERTH_ENVIRONMENT: 'staging' },
        timing: { release: 50 },
      })
      await provide(panel)
      await panel.stop()
    },
    { scope: 'file' },
  ],
})

/** What a page load gives this browser. */
export async function bootOf(client: Client): Promise<BootData> {
  const html = await (await client.fetch('/')).text()
  return JSON.parse(/id="berth-boot".*?>(.*?)<\/script>/s.exec(html)?.[1] ?? 'null')
}
