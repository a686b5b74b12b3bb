import { type Backup, restoreBackup, type Server } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { CheckboxField, DialogForm, formatDateTime, TextField, useForm } from '@berth/ui'
import { isSameName } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { ShutDownFirst } from './shut-down-first.tsx'

interface Props {
  server: Server
  backup: Backup
  open: boolean
  onClose: () => void
}

/** Confirms overwriting a stopped server's disk. Unlike `confirm`, it follows the server's power. */
export function RestoreDialog({ server, backup, open, onClose }: Props): ReactNode {
  const { t } = useTranslation(['servers', 'ui'])
  const restore = useApiMutation(restoreBackup)
  const params = { server: server.id, backup: backup.uuid }
  const form = useForm({
    schema: v.object({ name: v.string(), start: v.boolean() }),
    defaults: { name: '', start: true },
    submit: ({ start }) => restore.mutateAsync({ params, body: { start_on_completion: start } }),
    onSuccess: onClose,
  })

  // With the power unknown, it is for the API to answer.
  const isUp = server.power !== 'stopped' && server.power !== 'unknown'
  const isNamed = isSameName(form.watch('name'), server.name)
  const obstacle = isUp ? 'backups.restore.stopFirst' : isNamed ? undefined : 'ui:confirm.typeFirst'

  function focusName(): void {
    document.getElementById(form.fields.get('name') ?? '')?.focus()
  }

  return (
    <DialogForm
      form={form}
      open={open}
      onClose={onClose}
      title={t('backups.restore.title', { name: backup.name })}
      description={t('backups.restore.message', {
        server: server.name,
        time: formatDateTime(backup.created_at),
      })}
      submitLabel={t('backups.restore.submit')}
      disabledReason={obstacle && t(obstacle)}
      danger
    >
      {isUp && <ShutDownFirst server={server} onAsked={focusName} />}
      <TextField form={form} name="name" label={t('ui:confirm.typeName', { name: server.name })} />
      <CheckboxField form={form} name="start" label={t('backups.restore.start')} />
    </DialogForm>
  )
}
