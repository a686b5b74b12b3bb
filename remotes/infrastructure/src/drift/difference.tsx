import type { Difference, DifferingSetting } from '@berth/contracts'
import { formatBytes, formatNumber, Mono, NameCell } from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const facts = css`
  margin: 2px 0 0;
  color: var(--content-muted);
  overflow-wrap: anywhere;
`

type Props = { difference: Difference }

/** The server, or the VM where that is no server's. */
export function DifferenceSubject({ difference }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'drift' })
  const { kind, server, node, vmid, machine } = difference
  const detail = t('place', { vmid, node: node.name })
  return server && kind !== 'stray' && kind !== 'copy' ? (
    <NameCell to={`/admin/servers/${server.id.slice(0, 8)}`} name={server.name} detail={detail} />
  ) : (
    <NameCell name={machine?.name ?? t('vm', { vmid })} detail={detail} />
  )
}

/** What differs, in a sentence and with its values. */
export function DifferenceText({ difference }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'drift' })
  const { kind, server, node, vmid, moved_to, settings, machine } = difference
  const names = { vmid, node: node.name, server: server?.name, target: moved_to?.name }
  const key = kind === 'stray' && server ? 'unrecorded' : kind
  return (
    <div>
      <p>{t([`kinds.${key}.text`, 'kinds.other.text'], names)}</p>
      {(machine || settings.length > 0) && (
        <ul className={facts}>
          {settings.map((setting) => (
            <Setting key={setting.name} {...setting} />
          ))}
          {machine && <Machine {...machine} />}
        </ul>
      )}
    </div>
  )
}

function Setting({ name, found, wanted }: DifferingSetting): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'drift' })

  function shown(value: DifferingSetting['found']): string {
    if (typeof value === 'boolean') return t(value ? 'on' : 'off')
    if (typeof value !== 'number') {
      const isOpen = value === null && (name === 'speed_limit' || name === 'address_filter')
      return value?.join(', ') || t(isOpen ? 'unlimited' : 'none')
    }
    if (name === 'speed_limit') return t('speed', { speed: Math.round(value / 125_000) })
    return name === 'cpu' ? formatNumber(value) : formatBytes(value)
  }

  const setting = t(`settings.${name}`, name)
  if (found === null && wanted === null) return <li>{setting}</li>
  return <li>{t('insteadOf', { setting, found: shown(found), wanted: shown(wanted) })}</li>
}

function Machine({
  power,
  cpu,
  memory,
  disk,
  addresses,
}: NonNullable<Difference['machine']>): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'drift' })
  const parts = [
    t(`power.${power}`, power),
    t('cores', { count: cpu }),
    t('memory', { size: formatBytes(memory) }),
    disk !== null && t('disk', { size: formatBytes(disk) }),
  ]
  return (
    <li>
      {parts.filter(Boolean).join(' · ')}
      {addresses.length > 0 && ' · '}
      <Mono>{addresses.join(', ')}</Mono>
    </li>
  )
}
