import type { BootDevice } from '@berth/contracts'
import type { IconData } from '@berth/sdk/declaration'
import { Badge, Checkbox, formatBytes, Row, Rows } from '@berth/ui'
import { IconButton, srOnly } from '@berth/ui/core'
import { ArrowDown, ArrowUp, Disc3, HardDrive, Network } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Arrangement } from './arrangement.ts'

const ICONS: Partial<Record<string, IconData>> = { cdrom: Disc3, network: Network }

interface Props {
  devices: readonly BootDevice[]
  onChange: (arrangement: Arrangement) => void
}

export function BootDevices({ devices, onChange }: Props): ReactNode {
  const { t } = useTranslation('servers')
  const [announcement, setAnnouncement] = useState('')
  const first = devices.find(({ boots }) => boots)

  /** Devices of one kind are numbered by id, so that moving one does not rename it. */
  function nameOf({ id, kind }: BootDevice): string {
    const ids = devices.filter((other) => other.kind === kind).map((other) => other.id)
    const name = t(`settings.boot.kind.${kind}`, kind)
    return ids.length > 1 ? `${name} ${ids.toSorted().indexOf(id) + 1}` : name
  }

  function detailOf({ kind, size, iso_name }: BootDevice): string | null {
    if (kind === 'cdrom') return iso_name ?? t('settings.boot.empty')
    if (kind === 'network') return t('settings.boot.pxe')
    return size === null ? null : formatBytes(size)
  }

  function move(device: BootDevice, to: number): void {
    onChange(devices.filter((other) => other !== device).toSpliced(to, 0, device))
    const place = { name: nameOf(device), position: to + 1, total: devices.length }
    setAnnouncement(t('settings.boot.moved', place))
  }

  return (
    <div>
      <Rows label={t('settings.boot.title')}>
        {devices.map((device, index) => {
          const name = nameOf(device)
          return (
            <Row
              key={device.id}
              icon={ICONS[device.kind] ?? HardDrive}
              name={name}
              badge={device === first && <Badge tone="accent">{t('settings.boot.first')}</Badge>}
              detail={detailOf(device)}
            >
              <Checkbox
                label={t('settings.boot.use')}
                name={t('settings.boot.useNamed', { name })}
                checked={device.boots}
                onChange={(boots) => onChange(devices.with(index, { ...device, boots }))}
              />
              <IconButton
                size="small"
                icon={ArrowUp}
                label={t('settings.boot.up', { name })}
                disabledReason={index === 0 ? t('settings.boot.isFirst') : undefined}
                onClick={() => move(device, index - 1)}
              />
              <IconButton
                size="small"
                icon={ArrowDown}
                label={t('settings.boot.down', { name })}
                disabledReason={
                  index === devices.length - 1 ? t('settings.boot.isLast') : undefined
                }
                onClick={() => move(device, index + 1)}
              />
            </Row>
          )
        })}
      </Rows>
      <output className={srOnly}>{announcement}</output>
    </div>
  )
}
