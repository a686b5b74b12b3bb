import { type FieldProps, FieldRow, type FormModel, NumberField, SizeField } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

type Values = Record<string, unknown>

/** Creating a server and changing its build have different names for the same fields. */
type Props<V extends Values, Field extends string> = {
  form: FormModel<V>
  names: Record<Field, FieldProps<V>['name']>
  hints?: Partial<Record<Field, ReactNode>>
}

export function SizeFields<V extends Values>({
  form,
  names,
  hints,
}: Props<V, 'cpu' | 'memory' | 'disk'>): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <FieldRow>
      <NumberField
        form={form}
        name={names.cpu}
        label={t('fields.cpu')}
        unit={t('newServer.cpuUnit')}
      />
      <SizeField form={form} name={names.memory} label={t('fields.memory')} hint={hints?.memory} />
      <SizeField form={form} name={names.disk} label={t('fields.disk')} hint={hints?.disk} />
    </FieldRow>
  )
}

export function SlotFields<V extends Values>({
  form,
  names,
}: Props<V, 'backups' | 'snapshots'>): ReactNode {
  const { t } = useTranslation('infrastructure')
  const common = { form, placeholder: t('unlimited') }
  return (
    <FieldRow>
      <NumberField {...common} name={names.backups} label={t('servers.backupLimit')} />
      <NumberField {...common} name={names.snapshots} label={t('servers.snapshotLimit')} />
    </FieldRow>
  )
}

/** Its children go beside the bandwidth limit. */
export function TrafficFields<V extends Values>({
  form,
  names,
  blankSpeed,
  children,
}: Props<V, 'bandwidth' | 'speed'> & { blankSpeed: string; children?: ReactNode }): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <FieldRow>
      <SizeField
        form={form}
        name={names.bandwidth}
        label={t('servers.bandwidthLimit')}
        unit="TiB"
        placeholder={t('unlimited')}
      />
      {children}
      <NumberField
        form={form}
        name={names.speed}
        label={t('server.portSpeed')}
        unit={t('server.speedUnit')}
        placeholder={blankSpeed}
      />
    </FieldRow>
  )
}
