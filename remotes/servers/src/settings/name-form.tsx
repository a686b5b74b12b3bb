import { hostname, LONGEST_NAME, renameServer, type Server, text } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { TextField, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { SettingForm } from '../setting.tsx'
import { useReadOnlyReason } from '../server/use-read-only-reason.ts'

/** Stricter than the endpoint, where a blank keeps the saved value. */
const schema = v.object({ name: text(LONGEST_NAME), hostname: hostname() })

export function NameForm({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const readOnly = useReadOnlyReason()
  const rename = useApiMutation(renameServer)
  const form = useForm({
    schema,
    defaults: { name: server.name, hostname: server.hostname },
    followsDefaults: true,
    submit: (body) => rename.mutateAsync({ params: { server: server.id }, body }),
    onSuccess: () => toast.success(t('settings.name.saved')),
  })
  return (
    <SettingForm area="settings" name="name" form={form}>
      <TextField
        form={form}
        name="name"
        label={t('settings.name.name')}
        hint={t('settings.name.nameHint')}
      />
      <TextField
        form={form}
        name="hostname"
        label={t('network.hostname')}
        hint={readOnly ?? t('settings.atNextStart')}
        disabled={readOnly !== undefined}
        mono
      />
    </SettingForm>
  )
}
