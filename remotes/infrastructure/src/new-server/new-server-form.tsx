import { createServer } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import {
  FieldRow,
  Form,
  FormSection,
  PasswordField,
  SelectField,
  SshKeysField,
  SwitchField,
  TextField,
  useForm,
} from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigate } from 'react-router'
import { useOwnerChoices } from '../choices/owners.ts'
import { SizeFields, SlotFields, TrafficFields } from '../server/resource-fields.tsx'
import { AddressFields } from './address-fields.tsx'
import { PlacementFields } from './placement-fields.tsx'
import { TemplateField } from './template-field.tsx'
import { NEW_SERVER, serverForm } from './values.ts'

/** The ids to start with. */
interface Props {
  node: number | null
  owner: number | null
}

export function NewServerForm(props: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const navigate = useNavigate()
  const create = useApiMutation(createServer)
  const owners = useOwnerChoices(props.owner)
  const form = useForm({
    schema: serverForm,
    defaults: { ...NEW_SERVER, node_id: props.node, user_id: props.owner },
    submit: ({ addressing: _, ...body }) => create.mutateAsync({ body }),
    onSuccess: ({ data }) => navigate(`/admin/servers/${data.uuid_short}`),
  })
  const node = Number(form.watch('node_id')) || null
  return (
    <Form form={form} submitLabel={t('servers.create')} cancelTo="/admin/servers">
      <FormSection title={t('newServer.identity')} description={t('newServer.identityHelp')}>
        <FieldRow>
          <TextField form={form} name="name" label={t('fields.name')} />
          <TextField form={form} name="hostname" label={t('fields.hostname')} mono />
        </FieldRow>
        <TextField form={form} name="description" label={t('fields.description')} optional />
        <SelectField
          form={form}
          name="user_id"
          label={t('fields.owner')}
          placeholder={t('newServer.chooseOwner')}
          {...owners}
        />
      </FormSection>

      <FormSection title={t('newServer.placement')} description={t('newServer.placementHelp')}>
        <PlacementFields form={form} node={node} />
      </FormSection>

      <FormSection title={t('servers.resources')} description={t('newServer.resourcesHelp')}>
        <SizeFields
          form={form}
          names={{ cpu: 'limits.cpu', memory: 'limits.memory', disk: 'limits.disk' }}
        />
        <TrafficFields
          form={form}
          names={{ bandwidth: 'limits.bandwidth', speed: 'limits.port_speed' }}
          blankSpeed={t('newServer.templateSpeed')}
        />
        <SlotFields
          form={form}
          names={{ backups: 'limits.backups', snapshots: 'limits.snapshots' }}
        />
      </FormSection>

      <FormSection title={t('servers.addresses')} description={t('newServer.addressesHelp')}>
        <AddressFields form={form} node={node} />
      </FormSection>

      <FormSection title={t('newServer.system')} description={t('newServer.systemHelp')}>
        <TemplateField form={form} node={node} />
        <PasswordField
          form={form}
          name="account_password"
          label={t('newServer.password')}
          hint={t('newServer.passwordHint')}
          generate
        />
        <SshKeysField
          form={form}
          name="ssh_keys"
          label={t('newServer.sshKeys')}
          hint={t('newServer.sshKeysHint')}
          rows={3}
          optional
        />
        <SwitchField form={form} name="start_on_completion" label={t('newServer.start')} />
      </FormSection>
    </Form>
  )
}
