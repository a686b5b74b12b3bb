/** The lab has one processor, and by default no KVM, so a shell function stands in for virsh. */
import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { parseXml } from '../xml.ts'
import { hardwareObstacle } from './obstacles.ts'

const requiring = (...features: string[]) =>
  `<domain type="kvm"><cpu>${features.map((name) => `<feature name="${name}"/>`).join('')}</cpu></domain>`

/** As libvirt 9.0 on an AMD EPYC: a running guest has `topoext`, which its own host denies having. */
const LIVE = requiring('avx2', 'topoext')

function hostLacking(features: string) {
  const virsh = `virsh() { case "$*" in
    *--migratable*) echo '${requiring('avx2')}' ;;
    *dumpxml*) echo '${LIVE}' ;;
    hypervisor-cpu-compare*) ! grep -qE '${features}' ;;
  esac; }`
  return {
    read: async ({ source }) =>
      execFileSync('sh', { input: `${virsh}\n${source}`, encoding: 'utf8' }).trim(),
  }
}

test.each([
  ['the same processor', 'topoext', undefined],
  ['an older processor', 'topoext|avx2', 'cannot_run_there'],
])('the obstacle to moving a running KVM guest to %s', async (_, lacking, code) => {
  const domain = { uuid: 'uuid', saved: parseXml(requiring()), live: parseXml(LIVE) }
  const obstacle = await hardwareObstacle(hostLacking('topoext'), hostLacking(lacking), domain)
  expect(obstacle?.code).toBe(code)
})
