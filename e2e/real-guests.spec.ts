/** The screens against real libvirt nodes. Booting costs most, so one guest goes through it all. */

import { getServerState, listAdminServers, listNodes } from '@berth/contracts'
import type { Page } from '@playwright/test'
import { labObstacle } from '../api/lab.ts'
import { test as base, expect as usually, signIn } from './support/index.ts'
import { LabCommand } from './support/lab.ts'
import {
  button,
  choose,
  confirm,
  expectConnection,
  field,
  fill,
  follow,
  pickFromMenu,
  rowOf,
} from './support/screens.ts'
import { SerialTerminal } from './support/serial-terminal.ts'

const NAME = 'Real'
const PASSWORD = `it's "$5" #1: {a}`
const OWN = { ipv4: '192.0.2.10', ipv6: '2001:db8::10' }
const OTHERS = { ipv4: '192.0.2.11', ipv6: '2001:db8::11' }
const GATEWAY = { ipv4: '192.0.2.1', ipv6: '2001:db8::1' }

const expect = usually.configure({ timeout: 120_000 })

const test = base.extend<{ lab: LabCommand }>({
  lab: async ({ browserName: _ }, provide, testInfo) => {
    const lab = new LabCommand()
    try {
      await lab.ready()
      await provide(lab)
      await testInfo.attach('lab log', { body: lab.log })
    } finally {
      await lab.dispose()
    }
  },
  baseURL: ({ lab }, provide) => provide(lab.url),
})

test.skip(labObstacle() !== null, labObstacle() ?? '')
// An emulated guest shares the cores with other workers' browsers.
test.describe.configure({ timeout: 1_800_000 })
test.use({ actionTimeout: 60_000 })

/** How many pixels of the graphical console have the grey of a VGA's text. */
function litPixels(page: Page) {
  return page.getByRole('application').evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height)
    return data.filter((red, at) => at % 4 === 0 && red > 128).length
  })
}

test('a real guest, from the form to a restore on another node', async ({ page, lab }) => {
  const api = await signIn(page, lab.admin)
  const consolePage = await page.context().newPage()
  const guest = new SerialTerminal(consolePage)
  const state = page.getByRole('group', { name: 'State' })

  const server = await test.step('the form creates it', async () => {
    await page.goto('/admin/servers')
    await page.getByRole('link', { name: 'Create server' }).first().click()
    await expect(page.getByRole('heading', { name: 'Create server' })).toBeVisible()
    await choose(page, 'Owner', lab.admin.email)
    await choose(page, 'Node', 'node-1')
    await choose(page, 'Template', 'small-guest')
    await fill(page, {
      Name: NAME,
      Hostname: 'real-1.example.com',
      Memory: '128 MiB',
      Disk: '256 MiB',
      'IPv6 addresses': '1',
      Password: PASSWORD,
    })
    await button(page, 'Create server').click()
    await expect(state).toContainText('Running')
    return (await api.call(listAdminServers, {})).data[0]!
  })
  const path = `/servers/${server.id}`
  const params = { server: server.uuid }
  const domain = `berth-${server.vmid}`

  async function signInAfterBoot() {
    await consolePage.goto(`${path}/console?type=serial`)
    expect(await guest.signIn('root', PASSWORD)).toBe('shell')
  }

  await test.step('its serial console takes the password, and it knows its name and addresses', async () => {
    await signInAfterBoot()
    expect(await guest.run('hostname')).toBe('real-1')
    const addresses = await guest.run('ip address show eth0')
    expect(addresses).toContain(`inet ${OWN.ipv4}/24`)
    expect(addresses).toContain(`inet6 ${OWN.ipv6}/64`)
  })

  await test.step('its graphical console draws what is on its screen', async () => {
    await page.goto(`${path}/console`)
    await expectConnection(page, 'Connected')
    await expect.poll(() => litPixels(page)).toBeGreaterThan(500)
    // Clears the screen, hides the cursor, and draws ten blanks of 9 by 16 pixels in reverse.
    await guest.run(String.raw`printf '\e[2J\e[?25l\e[7m%10s\e[m' >/dev/tty1`)
    await expect.poll(() => litPixels(page)).toBe(10 * 9 * 16)
  })

  await test.step('a firewall rule blocks a connection, until it is removed', async () => {
    await guest.run('echo hello >/tmp/index.html; httpd -h /tmp -p 80; httpd -h /tmp -p 81')
    const ask = (port: number, seconds = 60) =>
      lab.on('visitor', `curl -sS --max-time ${seconds} ${OWN.ipv4}:${port} 2>&1 || true`)
    async function save() {
      await button(page, 'Save changes').click()
      await expect(page.getByRole('region', { name: 'Changes' })).toContainText('Saved.')
    }
    expect(await ask(80)).toBe('hello')

    await follow(page, 'Firewall')
    await button(page, 'Add inbound rule').click()
    await choose(page, 'Action', 'Drop')
    await fill(page.getByRole('dialog'), { Ports: '80' })
    await button(page, 'Add rule').click()
    await save()
    expect(await ask(80, 3)).toMatch(/\(28\) (Connection timed out|Failed to connect)/)
    expect(await ask(81)).toBe('hello')

    await pickFromMenu(page, 'Actions for inbound rule 1', 'Delete')
    await save()
    expect(await ask(80)).toBe('hello')
  })

  await test.step('it cannot send from an address that it takes', async () => {
    for (const [family, tables, prefix] of [
      ['ipv4', 'iptables', 24],
      ['ipv6', 'ip6tables', 64],
    ] as const) {
      const [own, taken] = [OWN[family], OTHERS[family]]
      const ping = (from: string, seconds: number) =>
        guest.run(`ping -q -c 1 -W ${seconds} -I ${from} ${GATEWAY[family]}`)
      // With the gateway found first, the forged packet is sent at once.
      expect(await ping(own, 60)).toContain('1 packets received')
      await lab.on('visitor', `${tables} -A INPUT -s ${own}; ${tables} -A INPUT -s ${taken}`)
      await guest.run(`ip address add ${taken}/${prefix} dev eth0`)
      expect(await ping(taken, 1)).toContain('1 packets transmitted, 0 packets received')
      await guest.run(`ip address del ${taken}/${prefix} dev eth0`)
      expect(await ping(own, 60)).toContain('1 packets received')

      const arrived = await lab.on('visitor', `${tables} -nvxL INPUT | awk 'NR > 2 { print $1 }'`)
      expect(arrived.split('\n').map((packets) => packets !== '0')).toEqual([true, false])
    }
  })

  await test.step('traffic that is sent to it shows in its bandwidth use', async () => {
    await follow(page, 'Overview')
    const card = page.getByRole('region', { name: 'Bandwidth' })
    await expect(card).toContainText(/Inbound[\d.]+ (B|KiB)/)
    await guest.run('(nc -l -p 9000 -e dd of=/dev/null bs=64k 2>/dev/null &)')
    await expect.poll(() => guest.run('netstat -ltn')).toContain(':9000')
    await lab.on('visitor', `head -c 3M /dev/zero | nc -N -w 60 ${OWN.ipv4} 9000`)
    await expect(card).toContainText(/Inbound3(\.\d+)? MiBOutbound[\d.]+ KiB/)
  })

  const whereItIs = () =>
    Promise.all(
      (['node-1', 'node-2'] as const).map((node) =>
        lab.on(node, `virsh -q list --all | awk '{ print $3 }'; ls /var/lib/libvirt/disks`),
      ),
    )
  const here = `running\n${domain}-disk.qcow2\n${domain}-seed.iso`
  const boot = await guest.run('cat /proc/sys/kernel/random/boot_id')
  const nodes = (await api.call(listNodes, {})).data
  const target = nodes.find(({ name }) => name === 'node-2')!

  async function move() {
    await button(page, 'Move').click()
    await expect(page.getByRole('radio', { name: 'node-2' })).toBeChecked()
    await button(page, 'Move server').click()
  }

  await test.step('a move that breaks off leaves it running on the first node alone', async () => {
    await page.goto(`/admin/servers/${server.id}`)
    await lab.on('node-1', `virsh migrate-setspeed ${domain} 1`)
    await move()
    await expect
      .poll(() => lab.on('node-1', `virsh domjobinfo ${domain}`), { intervals: [1000] })
      .toMatch(/Data processed: +[\d.]+ MiB/)
    await lab.on('node-2', `kill -KILL $(cat /run/libvirt/qemu/${domain}.pid)`)

    await expect(button(page, 'Retry operation')).toBeVisible()
    expect(await whereItIs()).toEqual([here, ''])
    expect(await guest.run('cat /proc/sys/kernel/random/boot_id')).toBe(boot)
    await lab.on('node-1', `virsh migrate-setspeed ${domain} 10000`)
  })

  await test.step('it moves to the second node while it runs, and keeps its uptime', async () => {
    const uptimes = async () => ({
      own: Number.parseFloat(await guest.run('cat /proc/uptime')),
      shown: (await api.call(getServerState, { params })).data.uptime,
    })
    const before = await uptimes()
    await move()
    await expect(page.getByRole('link', { name: 'node-2' }).first()).toBeVisible()
    expect(await whereItIs()).toEqual(['', here])

    await consolePage.reload()
    await expectConnection(consolePage, 'Connected')
    expect(await guest.run('cat /proc/sys/kernel/random/boot_id')).toBe(boot)
    const after = await uptimes()
    expect(after.own).toBeGreaterThan(before.own)
    expect(after.shown).toBeGreaterThan(before.shown)
    expect(await lab.on('visitor', `curl -sS --max-time 120 ${OWN.ipv4}`)).toBe('hello')
  })

  await test.step('a rollback brings back a file that was deleted after the snapshot', async () => {
    await guest.run('echo first >note')
    await page.goto(`${path}/backups/snapshots`)
    await button(page, 'Take snapshot').click()
    await field(page.getByRole('dialog'), 'Name').fill('With the note')
    await page.keyboard.press('Enter')
    await expect(rowOf(page, 'With the note')).toContainText('Ready')
    expect(await guest.run('rm note; ls')).toBe('')
    await consolePage.goto('about:blank')

    await pickFromMenu(page, 'Actions for With the note', 'Roll back')
    await confirm(page, 'Roll back', NAME)
    await expect(page.getByText('being restored from a snapshot')).toBeVisible()
    await expect(page.getByText('being restored from a snapshot')).toBeHidden()
    await signInAfterBoot()
    expect(await guest.run('cat note')).toBe('first')
  })

  await test.step('a restore brings back a file that was deleted after the backup', async () => {
    await guest.run('echo second >note')
    await page.goto(`${path}/backups`)
    await button(page, 'Create backup').click()
    await field(page.getByRole('dialog'), 'Name').fill('Nightly')
    await page.keyboard.press('Enter')
    await expect(rowOf(page, 'Nightly')).toContainText('Complete')
    expect(await guest.run('rm note; ls')).toBe('')
    await consolePage.goto('about:blank')

    await pickFromMenu(page, 'Actions for Nightly', 'Restore')
    const dialog = page.getByRole('alertdialog')
    await dialog.getByRole('textbox').fill(NAME)
    await button(dialog, 'Shut down').click()
    await expect(button(dialog, 'Restore backup')).toBeEnabled()
    await button(dialog, 'Restore backup').click()
    await expect(state).toContainText('Running')
    await signInAfterBoot()
    expect(await guest.run('cat note')).toBe('second')
  })

  await test.step('Ctrl+C leaves nothing of the lab', async () => {
    await Promise.all([page.close(), consolePage.close()])
    expect(lab.traces(target.fqdn)).toEqual({ namespaces: 3, link: true, data: true })
    expect(await lab.interrupt()).toBe(0)
    await expect
      .poll(() => lab.traces(target.fqdn))
      .toEqual({ namespaces: 0, link: false, data: false })
  })
})
