import { expect, test } from 'vitest'
import { cloned } from '../../testing/rig.ts'
import { proxmoxRig } from '../testing/rig.ts'

test.each([8, 9] as const)('a lone node of version %i is all that there is', async (version) => {
  const rig = await proxmoxRig({ version, pace: 0 })
  const { driver } = rig
  await cloned(rig)
  const templates = rig.templates.map(({ vmid }) => ({ vmid }))

  expect(await driver.discovery.identity()).toBeNull()
  const { members } = await driver.discovery.cluster()
  expect(members).toMatchObject([{ isEntry: true, machines: 1, templates, findings: [] }])
  expect((await driver.survey()).hosts).toMatchObject([{ name: rig.hostName, online: true }])
})
