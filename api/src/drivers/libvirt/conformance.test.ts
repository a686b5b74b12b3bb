import { beforeAll, describe, expect, test } from 'vitest'
import { checkNode } from '../../commands/node-check/command.ts'
import { testConformance } from '../testing/conformance.ts'
import { rigOn, stock, useMirror } from './testing/conformance-rig.ts'
import { lacksLab, useLab } from './testing/lab.ts'

describe.skipIf(lacksLab)('libvirt', () => {
  const lab = useLab({ nodes: 2 })
  const link = useMirror(lab)
  beforeAll(() => stock(lab().nodes[0]))

  describe('over SSH', () => {
    testConformance(() => rigOn(lab(), 'ssh', link()), {
      mayLack: ['backup_compression.lzo', 'coterm', 'speed_limit', 'vlan'],
    })
  })

  // Only the shell differs: a read, a task that outlives its request, and a stream.
  describe('locally', () => {
    testConformance(() => rigOn(lab(), 'local', link()), {
      only: /reports its version|closed driver|cancelled clone|graphical console|ends its consoles/,
    })
  })

  test('berth node check shows a host key that is not pinned, and then checks the host', async () => {
    const { name, ssh, run } = lab().nodes[0]
    let printed = ''
    const stdout = { write: (text: string) => (printed += text), on() {} }
    const terminal = { env: { BERTH_CHECK_KEY: ssh.privateKey }, stdout, stderr: stdout, on() {} }
    const flags = { ssh: `root@${ssh.host}`, only: 'provisioning' }
    await expect(checkNode(terminal, undefined, flags)).rejects.toThrow(`--host-key ${ssh.hostKey}`)

    await checkNode(terminal, undefined, { ...flags, hostKey: ssh.hostKey })
    expect(printed).toContain(`Checking ${name}: libvirt`)
    expect(printed).toContain('4 checks: 4 passed')
    expect(await run('virsh -q list --all --name; ls /var/lib/libvirt/disks')).toBe('')
  }, 180_000)
})
