import { deleteNode, listNodes } from '@berth/contracts'
import { type LabNode, startLab } from '../api/src/lab/lab.ts'
import { labObstacle } from '../api/src/lab/requirements.ts'
import { ADMIN, expect, expectAccessible, signIn, test as base, unique } from './support/index.ts'
import { button, confirm, field, fill } from './support/screens.ts'

const test = base.extend<{ host: LabNode }>({
  host: async ({ admin }, provide) => {
    const lab = await startLab()
    const [host] = lab.nodes
    await provide(host)
    const added = await admin.call(listNodes, { query: { 'filter[fqdn]': host.ssh.host } })
    for (const { id } of added.data) await admin.call(deleteNode, { params: { node: id } })
    await lab.stop()
  },
})

test.skip(labObstacle() !== null, labObstacle() ?? '')

test('a libvirt node is set up with the commands shown, and a new host key must be accepted', async ({
  page,
  consoleErrors,
  host,
}) => {
  consoleErrors.allow(422)
  const site = unique('kvm')
  const runShown = async (word: string) =>
    host.run(await page.getByRole('code').filter({ hasText: word }).innerText())
  await signIn(page, ADMIN)
  await page.goto('/admin/nodes/new')

  await test.step('the host key, then the key of the panel', async () => {
    await page.getByRole('radio', { name: 'libvirt' }).click()
    const local = page.getByRole('radio', { name: 'On this machine' })
    await expect(local).toHaveAccessibleDescription(/BERTH_LIBVIRT_SHELL/)
    await expect(local).toBeDisabled()
    await field(page, 'Address').fill(`ssh root@${host.ssh.host}`)
    await button(page, 'Continue').click()
    const [printed] = /SHA256:\S+/.exec(await runShown('ssh-keygen')) ?? ['none']
    await expect(page.getByRole('alertdialog')).toContainText(printed)
    await confirm(page, 'Trust')

    await button(page, 'Connect').click()
    await expect(page.getByRole('alert')).toContainText('does not let root in')
    await expectAccessible(page)
    await runShown('authorized_keys')
    await button(page, 'Connect').click()
  })

  await test.step('the review', async () => {
    await expect(page.getByRole('checkbox', { name: 'small-guest' })).toBeChecked()
    await page.getByRole('radio', { name: 'A new location' }).check()
    await fill(page, { 'Location code': site, Name: site })
    await button(page, 'Add node').click()
    await expect(page.getByRole('link', { name: 'Adopt VMs' })).toBeVisible()
    await page.getByRole('table', { name: 'Nodes' }).getByRole('link', { name: site }).click()
    await expect(page.getByRole('region', { name: 'Limitations' })).toContainText('Coterms')
    await expect(page.getByRole('main')).not.toContainText(/Proxmox|token|cluster|certificate/i)
  })

  await test.step('a new host key', async () => {
    await host.run(`rm /etc/ssh/ssh_host_*
      ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key`)
    await page.goto(`${page.url()}/settings/general`)
    await expect(page.getByRole('combobox', { name: 'Coterm' })).toBeDisabled()
    await button(page, 'Test connection').click()
    await expect(page.getByRole('alert')).toContainText('The node shows another host key')
    await button(page, 'Accept this host key').click()
    await expect(page.getByText('Connected and ready for servers')).toBeVisible()
    await expect(page.getByRole('main')).not.toContainText(/Proxmox|token|cluster|certificate/i)
    await button(page, 'Save changes').click()
    await expect(page.getByText(`Saved ${site}`)).toBeVisible()
  })
})
