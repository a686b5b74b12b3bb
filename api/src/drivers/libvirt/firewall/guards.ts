/** Two holes that no nwfilter can close, and the chains of Berth's own that do. */

import { print, type Script, sh } from '../sh.ts'
import type { Network } from './networks.ts'

const FOLDER = '/var/lib/berth/advertisements'
const RAISED = '/run/berth/guarded'

/**
 * Each time that libvirt loads any guest's filter, it takes the jumps to all guests' rules out of
 * FORWARD and INPUT, and puts them back a moment later. A copy above them bridges that moment.
 */
const KEEP_RULES_IN_FORCE = sh`
  for tables in iptables ip6tables; do
    $tables -w -S libvirt-host-in >/dev/null 2>&1 || continue
    {
      printf '%s\n' '*filter' ':berth-FORWARD -' ':berth-INPUT -' '-A berth-INPUT -j libvirt-host-in'
      printf -- '-A berth-FORWARD -j libvirt-%s\n' in out in-post
      for chain in FORWARD INPUT; do
        ! $tables -w -C $chain -j berth-$chain 2>/dev/null || echo "-D $chain -j berth-$chain"
        echo "-I $chain -j berth-$chain"
      done
      echo COMMIT
    } | $tables-restore -w --noflush
  done`

/** An nwfilter sees who sends a neighbour advertisement, but not whose address it claims. */
const CHECK_ADVERTISEMENTS = sh`
  jump='PREROUTING -p icmpv6 --icmpv6-type neighbour-advertisement -j berth-advertisements'
  [ ! -d ${FOLDER} ] || {
    printf '%s\n' '*mangle' ':berth-advertisements -'
    find ${FOLDER} -name '*.rules' -exec cat {} +
    ip6tables -w -t mangle -C $jump 2>/dev/null || echo "-I $jump"
    echo COMMIT
  } | ip6tables-restore -w --noflush`

/** For just before libvirt loads a filter, as it does when a VM starts. */
export const RAISE_GUARDS = sh`
  mkdir -p /run/berth
  (
    flock 9
    ${KEEP_RULES_IN_FORCE}
    ${CHECK_ADVERTISEMENTS}
  ) 9>${RAISED}`

/** libvirt brings back the filters when the host starts, but nothing brings back these. */
export const RAISE_GUARDS_AFTER_BOOT = sh`[ -e ${RAISED} ] || { ${RAISE_GUARDS}; } || true`

/** For ip6tables-restore. They go by MAC, which the filter keeps the guest from forging. */
export function advertisementRules(macAddresses: string[], own: Network[]): string {
  const claims = own.filter(({ family }) => family === 'ipv6').map(claimIn)
  const verdicts = [...claims.map((claim) => `-m u32 --u32 ${claim} -j RETURN`), '-j DROP']
  const rule = (mac: string, rest: string): string =>
    `-A berth-advertisements -m mac --mac-source ${mac} ${rest}\n`
  return macAddresses.flatMap((mac) => verdicts.map((rest) => rule(mac, rest))).join('')
}

/** ICMPv6 follows the IPv6 header at once, and the address that it claims, at byte 48, is in there. */
function claimIn({ first, last }: Network): string {
  const word = (value: bigint, index: number): string =>
    `0x${BigInt.asUintN(32, value >> BigInt(96 - 32 * index)).toString(16)}`
  const words = [0, 1, 2, 3].map((at) => `${48 + 4 * at}=${word(first, at)}:${word(last, at)}`)
  return ['4&0xff00=0x3a00', ...words].join('&&')
}

export function showAdvertisementRules(vmid: number): Script {
  return sh`[ ! -e ${fileOf(vmid)} ] || cat ${fileOf(vmid)}`
}

export function saveAdvertisementRules(vmid: number, rules: string): Script {
  const part = `${fileOf(vmid)}.part`
  return sh`mkdir -p ${FOLDER}; ${print(rules)} >${part}; sync ${part}; mv ${part} ${fileOf(vmid)}`
}

export function removeAdvertisementRules(vmid: number): Script {
  return sh`if [ -e ${fileOf(vmid)} ]; then rm ${fileOf(vmid)}; ${RAISE_GUARDS}; fi`
}

function fileOf(vmid: number): string {
  return `${FOLDER}/${vmid}.rules`
}
