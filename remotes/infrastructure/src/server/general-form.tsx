import {
  type AdminServer,
  hostname,
  id,
  LONGEST_NAME,
  optional,
  text,
  updateServer,
} from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Form, FormSection, Grid, SelectField, TextField, useForm } from '@berth/ui'
import { Alert, toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { useOwnerChoices } from '../choices/owners.ts'
import { changedValues } from './changed-values.ts'

const schema = v.object({
  name: text(LONGEST_NAME),
  hostname: hostname(),
  description: optional(text()),
  user_id: id(),
})

function valuesOf(server: AdminServer): Required<v.InferInput<typeof schema>> {
  return {
    name: server.name,
    hostname: server.hostname,
    description: server.description ?? '',
    user_id: server.user_id,
  }
}

export function GeneralForm({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const update = useApiMutation(updateServer)
  const owners = useOwnerChoices(server.user_id)
  const stored = valuesOf(server)
  const form = useForm({
    schema,
    defaults: stored,
    followsDefaults: true,
    submit: (values) =>
      update.mutateAsync({ params: { server: server.uuid }, body: changedValues(values, stored) }),
    onSuccess({ data: saved }): void {
      form.reset(valuesOf(saved))
      toast.success(t('saved', { name: saved.name }))
    },
  })
  return (
    <Form form={form} submitLabel={t('save')}>
      <FormSection title={t('server.identity.title')} description={t('server.identity.help')}>
        <Grid min={220}>
          <TextField form={form} name="name" label={t('fields.name')} />
          <TextField
            form={form}
            name="hostname"
            label={t('fields.hostname')}
            hint={t('server.identity.hostnameHint')}
            mono
          />
        </Grid>
        <TextField form={form} name="description" label={t('fields.description')} optional />
      </FormSection>
      <FormSection title={t('server.ownership.title')} description={t('newServer.identityHelp')}>
        <SelectField form={form} name="user_id" label={t('fields.owner')} {...owners} />
        {form.watch('user_id') !== server.user_id && (
          <Alert tone="warning">{t('server.ownership.warning')}</Alert>
        )}
      </FormSection>
    </Form>
  )
}
