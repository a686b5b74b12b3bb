/** Validators that Proxmox's schema refers to by name only. */
import { isIP } from 'node:net'

const matching = (pattern: RegExp) => (value: string) => pattern.test(value)
const listOf = (isItem: (item: string) => boolean) => (value: string) =>
  value.split(/[,;\s]+/).every(isItem)

const isDnsName = matching(/^[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*$/i)
const isUserId = matching(/^[^\s:/]+@[a-z][\w.-]+$/i)
const isConfigId = matching(/^[a-z][\w-]+$/i)

function isCidr(value: string, family: number) {
  const [, address = '', prefix] = /^(.+)\/(\d+)$/.exec(value) ?? []
  return isIP(address) === family && Number(prefix) <= (family === 4 ? 32 : 128)
}

const isNetwork = (value: string) => isIP(value) !== 0 || isCidr(value, 4) || isCidr(value, 6)

const IPCONFIG_KEYS: Record<string, (value: string) => boolean> = {
  ip: (value) => value === 'dhcp' || isCidr(value, 4),
  ip6: (value) => value === 'dhcp' || value === 'auto' || isCidr(value, 6),
  gw: (value) => isIP(value) === 4,
  gw6: (value) => isIP(value) === 6,
}

export const NAMED_FORMATS: Record<string, (value: string) => boolean> = {
  IPorCIDRorAlias: (value) => isNetwork(value) || isConfigId(value),
  'address-list': listOf((item) => isIP(item) !== 0 || isDnsName(item)),
  'dns-name': isDnsName,
  'mac-addr': matching(/^[\da-f][02468ace](:[\da-f]{2}){5}$/i),
  'pve-bridge-id': matching(/^[-\w.]+$/),
  'pve-configid': isConfigId,
  'pve-configid-list': listOf(isConfigId),
  'pve-fw-addr-spec': (value) => value.split(',').every(isNetwork),
  'pve-fw-dport-spec': matching(/^\d+([,:]\d+){0,14}$/),
  'pve-fw-protocol-spec': matching(/^(tcp|udp|icmp|ipv6-icmp)$/),
  'pve-groupid-list': listOf(matching(/^[\w.-]+$/)),
  'pve-node': matching(/^[a-z\d]([a-z\d-]*[a-z\d])?$/i),
  'pve-qm-boot': matching(/^order=((ide|sata|scsi|virtio|net)\d+(;|$))+$/),
  'pve-qm-ipconfig': listOf((part) => {
    const [key = '', value = ''] = part.split('=')
    return IPCONFIG_KEYS[key]?.(value) ?? false
  }),
  'pve-storage-content': matching(/^(images|rootdir|vztmpl|iso|backup|snippets|import)$/),
  'pve-storage-id': matching(/^[a-z][\w.-]*[a-z\d]$/i),
  'pve-roleid-list': listOf(matching(/^[\w.-]+$/)),
  'pve-userid': isUserId,
  'pve-userid-list': listOf(isUserId),
  'pve-vmid': matching(/^[1-9]\d{2,8}$/),
  'pve-volume-id-or-qm-path': matching(/^(none|cdrom|[a-z][\w.-]*[a-z\d]:.+)$/i),
  'pve-vmid-list': listOf(matching(/^[1-9]\d{2,8}$/)),
  'storage-pair-list': listOf(matching(/^[a-z][\w.-]*[a-z\d](:[a-z][\w.-]*[a-z\d])?$/i)),
  urlencoded: matching(/^[-%\w.!~*'()]*$/),
}
