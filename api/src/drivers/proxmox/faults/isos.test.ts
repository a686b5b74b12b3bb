import { expect } from 'vitest'
import type { Checksum } from '../../downloads.ts'
import { cloned, expectFault, finish } from '../../testing/rig.ts'
import { type FaultRig, faultsOf } from '../testing/listed-faults.ts'

const fault = faultsOf('ISOs')

const LINK = 'https://mirror.example.com/rescue.iso'
const WRONG: Checksum = { algorithm: 'md5', digest: '0'.repeat(32) }

fault('A checksum that does not match', async (rig) => {
  expect(await failureOf(rig, LINK, 'rescue.iso', WRONG)).toMatchObject({
    failure: 'checksum_mismatch',
  })
})

fault('A file that exists', async (rig) => {
  for (const checksum of [null, WRONG]) {
    const failed = await failureOf(rig, LINK, rig.node.isos[0].fileName, checksum)
    expect(failed).toMatchObject({ failure: 'file_exists' })
  }
})

fault('A link that cannot be reached', async (rig) => {
  const link = 'https://mirror.invalid/rescue.iso'
  await expectFault(rig.driver.downloads.probe(link), 'refused', "Can't connect")
  expect(await failureOf(rig, link, 'rescue.iso')).toMatchObject({
    failure: 'link_unreachable',
    detail: 'wget: unable to resolve host address',
  })
})

fault('Full ISO storage', async (rig) => {
  rig.faults.fillIsoStorage()
  expect(await failureOf(rig, LINK, 'rescue.iso')).toMatchObject({ failure: 'storage_full' })
})

fault('A mounted ISO that is gone', async (rig) => {
  const { driver, node, faults } = rig
  const machine = await cloned(rig)
  const { fileName } = node.isos[0]
  const discs = [{ storage: node.isoStorage, fileName }]
  await driver.media.set(machine, { discs, bootOrder: null })
  faults.loseIso(fileName)
  await expectFault(finish(driver, driver.power(machine, 'start')), 'refused', fileName)
  await driver.media.set(machine, { discs: [], bootOrder: null })
  await finish(driver, driver.power(machine, 'start'))
})

/** Of a download that must leave the storage as it was. */
async function failureOf(
  { driver, node }: FaultRig,
  link: string,
  fileName: string,
  checksum: Checksum | null = null,
) {
  const before = node.isoFiles()
  const task = await driver.downloads.start(link, { storage: node.isoStorage, fileName }, checksum)
  const status = await driver.downloads.status(task)
  expect(node.isoFiles()).toEqual(before)
  return status
}
