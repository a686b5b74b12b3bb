import {
  BACKUP_COMPRESSIONS,
  BACKUP_MODES,
  createBackup,
  type Server,
  usualCompression,
  whyNot,
} from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import {
  CheckboxField,
  formatDateTime,
  RadioField,
  SelectField,
  SidePanelForm,
  TextField,
  useForm,
  usePanelRoutes,
} from '@berth/ui'
import { toast } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useOutletContext } from 'react-router'
import { backupsPath } from '../backups/rules.ts'

export default function NewBackup(): ReactNode {
  const { t } = useTranslation('servers')
  const server = useOutletContext<Server>()
  const { close } = usePanelRoutes(backupsPath(server))
  const create = useApiMutation(createBackup)
  const [name] = useState(() => formatDateTime(Date.now()))
  const form = useForm({
    schema: createBackup.body,
    defaults: {
      name,
      mode: 'snapshot',
      compression_type: usualCompression(server),
      is_locked: false,
    },
    submit: (body) => create.mutateAsync({ params: { server: server.id }, body }),
    onSuccess: ({ data }) => {
      toast.success(t('backups.create.started', { name: data.name }))
      return close()
    },
  })
  const optionIn = (group: 'mode' | 'compression') => (value: string) => {
    const obstacle = whyNot(server, `backup_${group}.${value}`)
    return {
      value,
      label: t(`backups.${group}.${value}`),
      description: obstacle ?? t(`backups.${group}.${value}Hint`),
      disabled: obstacle !== undefined,
    }
  }
  return (
    <SidePanelForm
      form={form}
      title={t('backups.create.title')}
      description={t('backups.create.description')}
      submitLabel={t('backups.create.title')}
      onClose={close}
    >
      <TextField form={form} name="name" label={t('backups.name')} />
      <RadioField
        form={form}
        name="mode"
        label={t('backups.mode.label')}
        options={BACKUP_MODES.map(optionIn('mode'))}
      />
      <SelectField
        form={form}
        name="compression_type"
        label={t('backups.compression.label')}
        options={BACKUP_COMPRESSIONS.map(optionIn('compression'))}
      />
      <CheckboxField
        form={form}
        name="is_locked"
        label={t('backups.locked')}
        hint={t('backups.create.lockedHint')}
      />
    </SidePanelForm>
  )
}
