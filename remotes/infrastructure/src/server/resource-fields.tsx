import { type Limited, whyNot } from '@berth/contracts'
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

type TrafficProps<V extends Values> = Props<V, 'bandwidth' | 'speed'> & {
  blankSpeed: string
  /** The server's, once that is known. */
  node?: Limited
  /** These go beside the bandwidth limit. */
  children?: ReactNode
}

export function TrafficFields<V extends Values>({
  form,
  names,
  blankSpeed,
  node = {},
  children,
}: TrafficProps<V>): ReactNode {
  const { t } = useTranslation('infrastructure')
  const obstacle = whyNot(node, 'speed_limit')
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
        hint={obstacle}
        // A speed that a plan or a billing system put there can still be cleared.
        disabled={obstacle !== undefined && !form.watch(names.speed)}
      />
    </FieldRow>
  )
}
