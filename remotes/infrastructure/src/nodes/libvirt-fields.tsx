/** Fields that the guided set-up and the node form share. */

import { getLocalNodeOffer } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { type FieldProps, RadioField, TextAreaField } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

type Values = Record<string, unknown>
type Props<V extends Values> = Pick<FieldProps<V>, 'form' | 'name'>

export function ViaField<V extends Values>({
  isLocalNode,
  ...field
}: Props<V> & { isLocalNode?: boolean }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const offer = useApiQuery(getLocalNodeOffer, {}).data?.data
  const obstacle = isLocalNode ? null : offer?.obstacle
  return (
    <RadioField
      {...field}
      label={t('nodes.via.label')}
      options={[
        { value: 'ssh', label: t('nodes.via.ssh'), description: t('nodes.via.sshHint') },
        {
          value: 'local',
          label: t('nodes.via.local'),
          description: obstacle ?? t('nodes.via.localHint'),
          disabled: Boolean(obstacle),
        },
      ]}
    />
  )
}

export function OwnKeyField<V extends Values>({
  hasStoredKey,
  ...field
}: Props<V> & { hasStoredKey?: boolean }): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <TextAreaField
      {...field}
      label={t('nodes.ssh.ownKey')}
      hint={t(hasStoredKey ? 'nodes.ssh.ownKeyKept' : 'nodes.ssh.ownKeyHint')}
      rows={2}
      optional
      mono
    />
  )
}
