/** The seed is a small disc that tells the guest its settings. It reads them when it starts. */

import { isIPv6 } from 'node:net'
import { encrypt, verify } from 'unixcrypt'
import * as v from 'valibot'
import { DriverError, type Guest, type MachineRef } from '../../driver.ts'
import { macAddressOf, seedFileOf } from '../devices.ts'
import { change, type Domain, writableDomain } from '../domains.ts'
import type { Host } from '../host.ts'
import { print, type Script, sh } from '../sh.ts'
import { takesPassword } from './agent.ts'
import { cloudInitFiles, GuestSettings } from './cloud-init.ts'
import { readIsoFile, writeIso } from './iso.ts'

const SETTINGS_FILE = 'berth.json'
const StoredSettings = v.pipe(v.string(), v.parseJson(), GuestSettings)

export interface Seed {
  file: string
  settings: GuestSettings
}

/** Null if the domain has none of Berth's, or its file is gone. */
export async function readSeed(host: Host, { saved }: Domain): Promise<Seed | null> {
  const file = seedFileOf(saved)
  if (file === null) return null
  const image = await host.read(sh`[ ! -f ${file} ] || base64 ${file}`)
  const stored = v.safeParse(
    StoredSettings,
    readIsoFile(Buffer.from(image, 'base64'), SETTINGS_FILE),
  )
  return stored.success ? { file, settings: stored.output } : null
}

/** A running guest keeps the file that it started with. */
export function writeSeed({ file, settings }: Seed): Script {
  const files = { ...cloudInitFiles(settings), [SETTINGS_FILE]: JSON.stringify(settings) }
  const part = `${file}.part`
  return sh`
    ${print(writeIso('cidata', files))} >${part}
    sync ${part}
    mv -f ${part} ${file}`
}

/** Null if the changes change nothing. */
export function rewriteSeed(seed: Seed, changes: Partial<GuestSettings>): Script | null {
  const settings = v.parse(GuestSettings, { ...seed.settings, ...changes })
  const isSame = JSON.stringify(settings) === JSON.stringify(seed.settings)
  return isSame ? null : writeSeed({ ...seed, settings })
}

export function blankSettings({ marker }: MachineRef, hostname: string): GuestSettings {
  const nothing = { loginUser: null, passwordHash: null, macAddress: null, ipv4: null, ipv6: null }
  return { serverUuid: marker.serverUuid, hostname, sshKeys: [], nameservers: [], ...nothing }
}

export async function setGuest(host: Host, machine: MachineRef, guest: Guest): Promise<void> {
  const domain = await writableDomain(host, machine)
  const file = seedFileOf(domain.saved)
  if (file === null) throw noSeed(machine)
  const blank = { file, settings: blankSettings(machine, '') }
  const seed = (await readSeed(host, domain)) ?? blank
  const { hostname, ipv4, ipv6 } = guest
  const kept = seed.settings
  const usable = kept.nameservers.filter((server) => ipv4 || !ipv6 || isIPv6(server))
  const rewrite = rewriteSeed(seed, {
    hostname,
    ipv4,
    ipv6,
    loginUser: guest.loginUser ?? kept.loginUser,
    passwordHash: guest.password === null ? kept.passwordHash : hashOf(guest.password, kept),
    sshKeys: [...guest.sshKeys],
    nameservers: [...(guest.nameservers ?? usable)],
    macAddress: macAddressOf(domain.saved),
  })
  await change(host, domain, rewrite)
}

/** The seed comes first: whenever cloud-init runs again, it puts the seed's password back. */
export async function setPassword(
  host: Host,
  machine: MachineRef,
  password: string,
): Promise<'now' | 'at_next_start'> {
  const domain = await writableDomain(host, machine)
  const seed = await readSeed(host, domain)
  if (!seed) throw noSeed(machine)
  const passwordHash = hashOf(password, seed.settings)
  await change(host, domain, rewriteSeed(seed, { passwordHash }))

  const { loginUser } = seed.settings
  // The image picks the user then, and a guess could open an account that it keeps locked.
  if (loginUser === null || domain.power !== 'running') return 'at_next_start'
  return (await takesPassword(host, domain, loginUser, passwordHash)) ? 'now' : 'at_next_start'
}

function hashOf(password: string, { passwordHash }: GuestSettings): string {
  return passwordHash !== null && verify(password, passwordHash) ? passwordHash : encrypt(password)
}

function noSeed({ vmid }: MachineRef): DriverError {
  return new DriverError('refused', `VM ${vmid} has no cloud-init seed of Berth's.`)
}
