import { createTemplateGroup, listTemplateGroups } from '@berth/contracts'
import type { Locator, Page } from '@playwright/test'
import { ADMIN, expect, expectUsableAnywhere, signIn } from './support/index.ts'
import { test } from './support/own-node.ts'
import { button, choose, confirm, field, pickFromMenu, rowOf } from './support/screens.ts'

test.beforeEach(({ page }) => signIn(page, ADMIN))

test("a template is picked from the node's, edited while the node is down, and deleted", async ({
  page,
  admin,
  consoleErrors,
  ownNode: { node, simulator },
}) => {
  const groups = async () =>
    (await admin.call(listTemplateGroups, { params: { node: node.id } })).data
  const panel = page.getByRole('dialog')
  simulator.editMachine(9001, { config: { ide0: null } })
  await page.goto(`/admin/nodes/${node.id}/templates/new`)
  await field(panel, 'Name').fill('Routers')
  await page.keyboard.press('Enter')

  await page
    .getByRole('region', { name: 'Routers' })
    .getByRole('link', { name: 'Add template' })
    .click()
  await panel.getByRole('combobox', { name: 'Template VM' }).click()
  await expect(page.getByRole('option', { disabled: true })).toHaveText(/9001.*no cloud-init drive/)
  await page.getByRole('option', { name: '9000' }).click()
  await expect(field(panel, 'Name')).toHaveValue('Debian 13')
  await field(panel, 'Name').fill('Core 1')
  await choose(page, 'Template VM', '9002')
  await expect(field(panel, 'Login user')).toHaveValue('ubuntu')
  await expectUsableAnywhere(page)
  await button(panel, 'Add template').click()
  await expect(rowOf(page, 'Core 1')).toContainText('9002')

  consoleErrors.allow(503)
  simulator.faults.goOffline()
  await page.getByRole('link', { name: 'Core 1' }).click()
  await expect(button(panel.getByRole('alert'), 'Retry')).toBeVisible()
  await panel.getByRole('switch', { name: 'Hidden' }).check()
  await button(panel, 'Save changes').click()
  await expect(rowOf(page, 'Core 1')).toContainText('Hidden')
  await pickFromMenu(page, 'Actions for the group Routers', 'Edit group')
  await field(panel, 'Name').fill('Appliances')
  await button(panel, 'Save changes').click()
  await expect(page.getByRole('table', { name: 'Templates in Appliances' })).toBeVisible()
  const template = { name: 'Core 1', vmid: 9002, login_user: 'ubuntu', hidden: true }
  expect(await groups()).toMatchObject([
    { name: 'Linux' },
    { name: 'Appliances', templates: { data: [template] } },
  ])

  await pickFromMenu(page, 'Actions for Core 1', 'Delete')
  await confirm(page, 'Delete template')
  await expect(page.getByText('This group has no templates yet.')).toBeVisible()
  await pickFromMenu(page, 'Actions for the group Appliances', 'Delete group')
  await confirm(page, 'Delete group')
  await expect(page.getByRole('region', { name: 'Appliances' })).toHaveCount(0)
  expect(await groups()).toMatchObject([{ name: 'Linux' }])
})

async function middleOf(control: Locator) {
  const { x, y, width, height } = (await control.boundingBox())!
  return { x: x + width / 2, y: y + height / 2 }
}

/** Playwright can only tap, so the touches go to the browser itself. */
async function dragByFinger(
  page: Page,
  handle: Locator,
  target: Locator,
  lifted: () => Promise<void>,
) {
  const [from, to] = [await middleOf(handle), await middleOf(target)]
  const browser = await page.context().newCDPSession(page)
  await browser.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] })
  for (const share of [0.4, 0.7, 1]) {
    const touchPoints = [{ x: from.x, y: from.y + (to.y - from.y) * share }]
    await browser.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints })
  }
  await lifted()
  await browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
}

test('templates and groups are reordered by keyboard, menu, mouse and finger', async ({
  page,
  admin,
  ownNode: { node },
}) => {
  const params = { node: node.id }
  await admin.call(createTemplateGroup, { params, body: { name: 'Routers' } })
  const handle = (name: string) => button(page, `Reorder ${name}`)
  const templates = page.getByRole('table', { name: 'Templates in Linux' }).getByRole('link')
  /** What is being dragged has reached its target once the target makes way. */
  const makesWay = (target: Locator, { y }: { y: number }) =>
    expect.poll(async () => (await middleOf(target)).y).not.toBe(y)
  async function expectOrder(groups: string[], inLinux: string[]) {
    await expect(page.getByRole('heading', { level: 2 })).toHaveText(groups)
    await expect(templates).toHaveText(inLinux)
    const saved = async () => (await admin.call(listTemplateGroups, { params })).data
    await expect.poll(saved).toMatchObject(
      groups.map((name) => ({
        name,
        templates: { data: name === 'Linux' ? inLinux.map((each) => ({ name: each })) : [] },
      })),
    )
  }
  await page.goto(`/admin/nodes/${node.id}/templates`)

  await handle('Debian 13').press('ArrowDown')
  await page.keyboard.press('ArrowDown')
  await expect(page.getByText('Debian 13 is now 3 of 4.')).toBeAttached()
  await expect(handle('Debian 13')).toBeFocused()
  await pickFromMenu(page, 'Actions for AlmaLinux 9', 'Move up')
  const arranged = ['Debian 12', 'Ubuntu 24.04', 'AlmaLinux 9', 'Debian 13']
  await expectOrder(['Linux', 'Routers'], arranged)

  const top = await middleOf(handle('the group Linux'))
  await handle('the group Routers').hover()
  await page.mouse.down()
  await page.mouse.move(top.x, top.y, { steps: 5 })
  await makesWay(handle('the group Linux'), top)
  await page.mouse.up()
  await expectOrder(['Routers', 'Linux'], arranged)

  await page.setViewportSize({ width: 390, height: 800 })
  await page.reload()
  const first = await middleOf(handle('Debian 12'))
  await dragByFinger(page, handle('Debian 13'), handle('Debian 12'), () =>
    makesWay(handle('Debian 12'), first),
  )
  await expectOrder(['Routers', 'Linux'], ['Debian 13', ...arranged.slice(0, 3)])
})
