import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { labObstacle } from './requirements.ts'

test.skipIf(labObstacle())(
  'a lab ends with its owner, even on SIGKILL',
  async () => {
    const owner = spawn(process.execPath, ['--import', 'tsx', join(import.meta.dirname, 'hold.ts')])
    onTestFinished(() => void owner.kill())
    let output = ''
    owner.stdout.on('data', (chunk) => (output += chunk))
    const lab = await vi.waitFor(() => JSON.parse(output), { timeout: 200_000, interval: 100 })
    const remains = () => ({
      link: JSON.stringify(networkInterfaces()).includes(`"${lab.hostAddress}"`),
      namespaces: [lab.nodes[0], lab.visitor].map(({ enter }) =>
        existsSync(/\/proc\/\S+/.exec(enter)[0]),
      ),
    })
    expect(remains()).toEqual({ link: true, namespaces: [true, true] })

    owner.kill('SIGKILL')
    await expect.poll(remains).toEqual({ link: false, namespaces: [false, false] })
  },
  240_000,
)

test.runIf(process.platform === 'linux' && process.arch === 'x64')(
  'missing packages are named with the command that installs them',
  () => {
    expect(labObstacle(['tini', 'mtools'])).toContain(
      'apt-get install --no-install-recommends tini mtools',
    )
  },
)
