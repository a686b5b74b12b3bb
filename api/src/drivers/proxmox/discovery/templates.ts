import { type Finding, MOST_TEMPLATES } from '@berth/contracts'
import pMap from 'p-map'
import { type FoundTemplate, finding } from '../../discovery.ts'
import type { Client } from '../client.ts'
import { bootDiskOf, hasCloudInitDrive, overridingSnippetOf } from '../devices.ts'
import { saysNotOnNode } from '../refusals.ts'
import { Config } from '../replies.ts'
import { shell } from './commands.ts'
import type { Guests } from './replies.ts'

const READS_AT_ONCE = 4
const CLOUD_INIT_SLOTS = ['ide2', 'ide0', 'ide3', 'ide1', 'sata0']

export async function templatesOn(
  client: Client,
  name: string,
  guests: Guests,
): Promise<FoundTemplate[]> {
  const vmids = guests
    .filter(({ node, type, template }) => node === name && type === 'qemu' && template)
    .flatMap(({ vmid }) => vmid ?? [])
    .toSorted((a, b) => a - b)
    .slice(0, MOST_TEMPLATES)

  async function read(vmid: number): Promise<FoundTemplate[]> {
    try {
      const config = await client.request(
        'GET',
        `/nodes/${encodeURIComponent(name)}/qemu/${vmid}/config`,
        Config,
      )
      return config.template === '1' ? [templateOf(vmid, config)] : []
    } catch (error) {
      // The cluster's list lags.
      if (saysNotOnNode(error)) return []
      throw error
    }
  }

  return (await pMap(vmids, read, { concurrency: READS_AT_ONCE })).flat()
}

function templateOf(vmid: number, config: Config): FoundTemplate {
  return {
    vmid,
    name: config.name ?? '',
    isWindows: config.ostype?.startsWith('w') ?? false,
    loginUser: config.ciuser ?? null,
    diskBytes: bootDiskOf(config)?.bytes ?? null,
    hasCloudInit: hasCloudInitDrive(config),
    obstacle: obstacleOf(vmid, config),
  }
}

function obstacleOf(vmid: number, config: Config): Finding | null {
  const disk = bootDiskOf(config)
  if (!disk?.bytes) return finding('blocker', 'no_boot_disk')
  if (!hasCloudInitDrive(config)) {
    const slot = CLOUD_INIT_SLOTS.find((each) => config[each] === undefined) ?? 'sata5'
    const storage = config[disk.slot]?.split(':')[0] ?? ''
    return finding(
      'blocker',
      'no_cloud_init',
      shell`qm set ${vmid} --${slot} ${`${storage}:cloudinit`}`,
    )
  }
  if (overridingSnippetOf(config))
    return finding('blocker', 'own_snippets', shell`qm set ${vmid} --delete cicustom`)
  return config.protection === '1'
    ? finding('blocker', 'protected', shell`qm set ${vmid} --protection 0`)
    : null
}
