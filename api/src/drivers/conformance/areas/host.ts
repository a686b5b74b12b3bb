import assert from 'node:assert/strict'
import type { Finding } from '@berth/contracts'
import { isBlocked } from '../../discovery.ts'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Area } from '../check.ts'

export const host: Area = {
  name: 'host',
  checks: {
    async 'the node reports its version and sizes, and no problem'({ driver }) {
      const report = await driver.report()
      assert.ok(report.problems.length === 0, report.problems.join(' '))
      assertLike('The report', report, await driver.identify())
      assert.match(report.version, /^\d+\.\d+/, `"${report.version}" is not a version.`)
      assert.ok(report.memoryBytes, 'The node does not say how much memory it has.')
      assert.ok(report.diskBytes, 'The node does not say how large its storage is.')
    },

    async 'its limitations are listed once each, with a reason'({ driver }) {
      const limitations = await driver.limitations()
      const features = limitations.map(({ feature }) => feature)
      assertSame('The limitations', features, [...new Set(features)])
      for (const { reason } of limitations) {
        assert.match(reason, /^\S.* .*\.$/, `"${reason}" is not a sentence.`)
      }
    },

    async 'it offers its storages, bridge and templates to the guided set-up'({ driver, rig }) {
      const { discovery } = driver
      const { identity, findings, members } = await discovery.cluster()
      const member = identity ? members.find(({ name }) => name === rig.hostName) : members[0]
      const found = [...findings, ...(member?.findings ?? [])]
      assert.ok(!isBlocked(found), obstaclesIn(found))
      assert.ok(member, `The cluster has no member named ${rig.hostName}.`)
      assertSame("The cluster's identity", await discovery.identity(), identity)
      assertSame('Whether it stands alone', identity === null, members.length === 1)
      assertSame('The members that answered', members.filter(({ isEntry }) => isEntry).length, 1)
      assert.ok(member.bridges.includes(rig.bridge), `Bridge ${rig.bridge} is not offered.`)
      if (rig.isoStorage) {
        const storage = member.storages.find(({ id }) => id === rig.isoStorage)
        assert.ok(storage?.holds.includes('isos'), `${rig.isoStorage} is not offered for ISOs.`)
      }
      assertSame("The node's templates", await discovery.templates(), member.templates)
      for (const { vmid, diskBytes } of rig.templates) {
        const offered = member.templates.find((template) => template.vmid === vmid)
        assertLike(`Template ${vmid}`, offered, { diskBytes, obstacle: null })
      }
    },

    async 'a closed driver sends nothing more'({ rig }) {
      const driver = rig.connect()
      await driver.identify().finally(() => driver.close())
      await assertFault('A request after closing', driver.identify(), 'unreachable')
    },
  },
}

/** The screens have a text for each finding. Here its code stands in for that. */
export function obstaclesIn(findings: Finding[]): string {
  return findings
    .filter((finding) => isBlocked([finding]))
    .map(({ code, subjects, command }) => {
      const which = subjects.length > 0 ? ` (${subjects.join(', ')})` : ''
      const fix = command ? ` Run as root on the node: ${command}` : ''
      return `In the way: ${code.replaceAll('_', ' ')}${which}.${fix}`
    })
    .join('\n')
}
