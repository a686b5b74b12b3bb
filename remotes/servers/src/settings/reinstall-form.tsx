import { reinstallServer, type Server } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { PasswordField, RetryButton, SelectField, SwitchField, useForm } from '@berth/ui'
import { Alert, confirm } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useTemplateOptions } from '../server/use-template-options.ts'
import { ActionForm } from '../setting.tsx'

export function ReinstallForm({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const templates = useTemplateOptions(server.id)
  const reinstall = useApiMutation(reinstallServer)
  const form = useForm({
    schema: reinstallServer.body,
    defaults: { template_uuid: '', account_password: '', start_on_completion: true },
    submit: (body) =>
      confirm({
        title: t('settings.reinstall.confirmTitle', { name: server.name }),
        message: t('settings.reinstall.confirmMessage', {
          template: templates.options.find(({ value }) => value === body.template_uuid)?.name,
        }),
        verb: t('settings.reinstall.verb'),
        typedName: server.name,
        action: () => reinstall.mutateAsync({ params: { server: server.id }, body }),
      }),
  })
  return (
    <ActionForm area="settings" name="reinstall" form={form} danger>
      {templates.state === 'failed' && (
        <Alert tone="danger" action={<RetryButton query={templates.query} />}>
          {t('retry.templatesFailed')}
        </Alert>
      )}
      <SelectField
        form={form}
        name="template_uuid"
        label={t('retry.template')}
        hint={
          server.image ? t('settings.reinstall.current', { name: server.image.name }) : undefined
        }
        options={templates.options}
        loading={templates.state === 'loading'}
        placeholder={t(
          templates.state === 'ready'
            ? 'settings.reinstall.choose'
            : `retry.placeholder.${templates.state}`,
        )}
      />
      <PasswordField
        form={form}
        name="account_password"
        label={t('settings.password.title')}
        hint={t('settings.password.hint')}
        generate
      />
      <SwitchField form={form} name="start_on_completion" label={t('settings.reinstall.start')} />
    </ActionForm>
  )
}
