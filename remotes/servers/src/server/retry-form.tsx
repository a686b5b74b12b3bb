import { retryInstallation, type Server, systemPassword } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { DialogForm, PasswordField, SelectField, useForm } from '@berth/ui'
import { Button, toast } from '@berth/ui/core'
import { RotateCw } from 'lucide'
import { type ReactNode, useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { useTemplateOptions } from './use-template-options.ts'

/** The button and its dialog. */
export function RetryForm({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const [open, setOpen] = useState(false)
  const templates = useTemplateOptions(server.id, open)
  useEffect(() => {
    if (open && templates.state === 'failed') toast.error(t('retry.templatesFailed'))
    if (open && templates.state === 'empty') toast.warning(t('retry.noTemplates'))
  }, [open, templates.state, t])

  const retry = useApiMutation(retryInstallation)
  const form = useForm({
    // Stricter than the endpoint, which would reuse the failed attempt's values.
    schema: v.object({
      template_uuid: v.pipe(v.string(), v.nonEmpty(t('retry.templateRequired'))),
      account_password: v.pipe(
        v.string(),
        v.nonEmpty(t('retry.passwordRequired')),
        systemPassword(),
      ),
    }),
    defaults: { template_uuid: '', account_password: '' },
    submit: (body) =>
      retry.mutateAsync(
        { params: { server: server.id }, body },
        { onError: () => toast.error(t('retry.failed')) },
      ),
    onSuccess: () => {
      toast.success(t('retry.started'))
      setOpen(false)
    },
  })
  return (
    <>
      <Button size="small" icon={RotateCw} onClick={() => setOpen(true)}>
        {t('retry.submit')}
      </Button>
      <DialogForm
        form={form}
        open={open}
        onClose={() => setOpen(false)}
        title={t('retry.title')}
        description={t('retry.description')}
        submitLabel={t('retry.submit')}
      >
        <SelectField
          form={form}
          name="template_uuid"
          label={t('retry.template')}
          options={templates.options}
          loading={templates.state === 'loading'}
          placeholder={t(`retry.placeholder.${templates.state}`)}
        />
        <PasswordField
          form={form}
          name="account_password"
          label={t('retry.password')}
          hint={t('settings.password.hint')}
          generate
        />
      </DialogForm>
    </>
  )
}
