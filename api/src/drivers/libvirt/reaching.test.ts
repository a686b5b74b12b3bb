/** How a libvirt node is reached, and how a VM gets from one to another. */
import { randomUUID } from 'node:crypto'
import { finished } from 'node:stream/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Host } from './host.ts'
import { createLibvirtDriver, makeKeyPair, readHostKey } from './index.ts'
import { writeRecord } from './migration/records.ts'
import { sh } from './sh.ts'
import { blankMachine, fill, filling, PATIENCE, POOLS } from './testing/blank-machines.ts'
import { connectionTo, lacksLab, useLab } from './testing/lab.ts'

describe.skipIf(lacksLab)('with two libvirt nodes', { timeout: 120_000 }, () => {
  const lab = useLab({ nodes: 2 })
  const first = () => lab().nodes[0]
  const second = () => lab().nodes[1]

  describe('over SSH', () => {
    function hostWith(access = {}, changes = {}) {
      const connection = connectionTo(first(), 'ssh')
      const host = new Host({
        ...connection,
        ...changes,
        access: { ...connection.access, ...access },
      })
      onTestFinished(() => host.close())
      return host
    }

    test('nothing runs on a host with another key, and each refusal names its cause', async () => {
      const { host, port, hostKey } = first().ssh
      expect(await readHostKey(host, port, 60_000)).toMatchObject({ fingerprint: hostKey })
      const refusals = [
        [{ hostKey: second().ssh.hostKey }, 'certificate', hostKey],
        [{ privateKey: makeKeyPair().privateKey }, 'denied', 'authorized_keys'],
        [{ privateKey: 'not a key' }, 'denied', 'cannot be used'],
        [{ port: 1 }, 'unreachable', 'ECONNREFUSED'],
      ]
      for (const [access, fault, cause] of refusals) {
        await expect(hostWith(access).write(sh`: >/tmp/reached`)).rejects.toMatchObject({
          fault,
          message: expect.stringContaining(cause),
        })
      }
      expect(await first().run('ls /tmp')).not.toContain('reached')
    })

    test('more scripts than sshd allows at once all get their own answer, whatever a login prints', async () => {
      await first().run(`echo 'echo Welcome' >/root/.ssh/rc`)
      const host = hostWith()
      const numbers = Array.from({ length: 30 }, (_, index) => String(index))
      expect(await Promise.all(numbers.map((one) => host.read(sh`printf ${one}`)))).toEqual(numbers)
    })

    test('a write that loses its connection is in doubt, and the next one connects anew', async () => {
      const host = hostWith()
      const cutOff = sh`kill -KILL $PPID`
      await expect(host.write(cutOff)).rejects.toMatchObject({ fault: 'outcome_unknown' })
      await expect(host.read(cutOff)).rejects.toMatchObject({ fault: 'unreachable' })
      expect(await host.write(sh`printf again`)).toBe('again')
    })

    test('a script that hangs is given up at the deadline', async () => {
      await expect(hostWith({}, { deadlineMs: 500 }).read(sh`sleep 600`)).rejects.toMatchObject({
        fault: 'unreachable',
      })
    })
  })

  test('a serial console that is taken over leaves no process, even if its guest reads nothing', async () => {
    const vm = await blankMachine(first())
    await vm.virsh('start', '--paused')
    const terminal = (await vm.virsh('ttyconsole')).trim()
    const viewer = await vm.driver.consoles.open(vm.machine, 'serial')
    const users = () => first().run(`find /proc/[0-9]*/fd -lname ${terminal} 2>/dev/null || true`)
    const before = (await users()).trim().split('\n')
    void viewer.write(Buffer.alloc(2 ** 20, 'x'))

    const next = await vm.driver.consoles.open(vm.machine, 'serial')
    await finished(viewer.output.resume())
    expect(before[0]).toContain('/proc/')
    const left = async () => (await users()).split('\n').filter((user) => before.includes(user))
    await expect.poll(left, PATIENCE).toEqual([])
    next.close()
  })

  describe('a move', () => {
    function driverAt(node, via, changes = {}) {
      const driver = createLibvirtDriver({ ...connectionTo(node, via), ...changes })
      onTestFinished(() => driver.close())
      return driver
    }

    const tracesOn = ({ run }, vmid) =>
      run(`virsh -q list --all --name | grep ${vmid} || true
        find ${POOLS}/disks /var/lib/berth/moves /run -maxdepth 1 -name '*${vmid}*'
        grep berth /root/.ssh/authorized_keys || true`)

    /** Until the test ends, the node's virsh runs this first. `$real` is virsh itself. */
    async function intercept({ run }, script) {
      await run(`cp /usr/bin/virsh /run/virsh
        cat >/run/intercepted <<'END'\n#!/bin/sh\nreal=/run/virsh\n${script}\nexec $real "$@"\nEND
        chmod +x /run/intercepted
        mount --bind /run/intercepted /usr/bin/virsh`)
      onTestFinished(() => run('umount -l /usr/bin/virsh; rm /run/virsh /run/intercepted'))
    }

    test('to the local node takes snapshots along, but only those of a stopped VM', async () => {
      const vm = await blankMachine(first())
      const [source, target] = [driverAt(first(), 'ssh'), driverAt(second(), 'local')]
      await fill(first(), vm.disk, 7)
      await vm.done(source.snapshots.take(vm.machine, 'kept'))
      await vm.virsh('start')
      expect(await source.migration.obstacles(vm.machine, target)).toMatchObject([
        { code: 'snapshots' },
      ])

      await vm.virsh('destroy')
      await vm.done(source.migration.start(vm.machine, target))
      expect(await source.migration.settle(vm.machine, target)).toBe('target')
      expect(await target.snapshots.list(vm.machine)).toEqual(['kept'])
      expect(await filling(second(), vm.disk)).toBe(7)
      expect(await tracesOn(first(), vm.machine.vmid)).toBe('')
    })

    test("never overwrites a stranger's file", async () => {
      const vm = await blankMachine(first())
      const target = driverAt(second(), 'ssh')
      await second().run(`echo theirs >${vm.disk}`)
      await expect(vm.driver.migration.start(vm.machine, target)).rejects.toMatchObject({
        fault: 'vmid_taken',
        message: expect.stringContaining(vm.disk),
      })
      expect(await vm.driver.migration.settle(vm.machine, target)).toBe('source')
      expect(await second().run(`cat ${vm.disk}`)).toBe('theirs\n')
    })

    test('that arrives whole while the source never hears of it leaves only the source running', async () => {
      const vm = await blankMachine(first())
      const target = driverAt(second(), 'ssh')
      await vm.virsh('start')
      await intercept(
        first(),
        `if [ "$2" = migrate ]; then
          $real $(echo "$@" | sed s/--undefinesource//); $real start $3; exit 1
        fi`,
      )
      await expect(vm.done(vm.driver.migration.start(vm.machine, target))).rejects.toThrow()
      expect(await target.read(vm.machine.vmid)).toMatchObject({ power: 'paused' })

      expect(await vm.driver.migration.settle(vm.machine, target)).toBe('source')
      expect(await vm.driver.read(vm.machine.vmid)).toMatchObject({ power: 'running' })
      expect(await tracesOn(second(), vm.machine.vmid)).toBe('')
    })

    test('that is cut off at its last step leaves only the target running', async () => {
      const vm = await blankMachine(first())
      const target = driverAt(second(), 'ssh')
      await vm.virsh('start')
      await vm.fillLive(8)
      await intercept(first(), `[ "$4" != resume ] || exit 1`)
      await expect(vm.done(vm.driver.migration.start(vm.machine, target))).rejects.toThrow()

      expect(await vm.driver.migration.settle(vm.machine, target)).toBe('target')
      expect(await target.read(vm.machine.vmid)).toMatchObject({ power: 'running' })
      await second().run(`virsh -q destroy ${vm.name}`)
      expect(await filling(second(), vm.disk)).toBe(8)
      expect(await tracesOn(first(), vm.machine.vmid)).toBe('')
    })

    test('between nodes that share a pool keeps the disk', async () => {
      // The one folder that all of a lab's nodes see.
      const folder = `/run/lab/capabilities/${randomUUID()}`
      onTestFinished(() => first().run(`rm -r ${folder}`))
      for (const { run } of lab().nodes) {
        await run(`mkdir -p ${folder}; virsh -q pool-create-as shared dir --target ${folder}`)
      }
      const vm = await blankMachine({ ...first(), vmStorage: 'shared' })
      const target = driverAt(second(), 'ssh', { vmStorage: 'shared' })
      const disk = `${folder}/${vm.name}-disk.qcow2`
      // As left by a move that broke off before the VM came to this pool.
      const earlier = { startsWithHost: false, wasRunning: false, startedAt: null }
      await second().run(
        writeRecord({ ...earlier, marker: vm.machine.marker, files: [disk] }).source,
      )
      await fill(first(), disk, 9)
      await vm.done(vm.driver.migration.start(vm.machine, target))

      expect(await vm.driver.migration.settle(vm.machine, target)).toBe('target')
      expect(await target.inspect(vm.machine.vmid)).toMatchObject(vm.machine)
      expect(await filling(second(), disk)).toBe(9)
      expect(await tracesOn(first(), vm.machine.vmid)).toBe('')
    })
  })
})
