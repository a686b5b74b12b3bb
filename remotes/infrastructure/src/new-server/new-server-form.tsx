import { createServer, hostname, type Plan, validate, whyNot } from '@berth/contracts'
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
import { useNodeChoices } from '../choices/nodes.ts'
import { useOwnerChoices } from '../choices/owners.ts'
import { useSuggestions } from '../choices/use-suggestions.ts'
import { EmulationAlert } from '../nodes/emulation-alert.tsx'
import { PlanField } from '../plans/plan-field.tsx'
import { typedLimits } from '../plans/typed-limits.ts'
import { SizeFields, SlotFields, TrafficFields } from '../server/resource-fields.tsx'
import { AddressFields } from './address-fields.tsx'
import { gatherNodeReasons } from './node-reasons.ts'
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
    submit(values) {
      // The API would prefer a node that was chosen earlier.
      const body = values.placing === 'node' ? values : { ...values, node_id: null }
      return create.mutateAsync({ body }).catch(gatherNodeReasons)
    },
    onSuccess: ({ data }) => navigate(`/admin/servers/${data.uuid_short}`),
  })
  const kind = form.watch('placing')
  const place = { kind, id: Number(form.watch(`${kind}_id`)) || null }
  const node = useNodeChoices(kind === 'node' ? place.id : null).chosen
  const slows = !whyNot(node ?? {}, 'speed_limit')

  const suggest = useSuggestions<'hostname'>(form)
  function suggestHostname(): void {
    const name = validate(hostname(), form.getValues('name'))
    suggest('hostname', name.ok ? name.value : '')
  }

  function fillIn(plan: Plan): void {
    const { addressing, limits } = form.getValues()
    const counts = addressing === 'chosen' && { ipv4_count: 0, ipv6_count: 0 }
    const filled = { ...limits, ...typedLimits(plan.limits), ...counts }
    form.setValue('limits', filled, { shouldDirty: true, shouldValidate: true })
  }

  return (
    <Form form={form} submitLabel={t('servers.create')} cancelTo="/admin/servers">
      <FormSection title={t('newServer.identity')} description={t('newServer.identityHelp')}>
        <FieldRow>
          <TextField form={form} name="name" label={t('fields.name')} onChange={suggestHostname} />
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
        <PlacementFields form={form} place={place} />
        <EmulationAlert node={node} />
      </FormSection>

      <FormSection
        title={t('servers.resources')}
        description={t(slows ? 'newServer.resourcesHelp' : 'newServer.resourcesHelpUnslowed')}
      >
        <PlanField
          form={form}
          name="plan_id"
          hint={t('plans.fillHint')}
          onPick={fillIn}
          onNone={() => form.setValue('plan_id', null)}
        />
        <SizeFields
          form={form}
          names={{ cpu: 'limits.cpu', memory: 'limits.memory', disk: 'limits.disk' }}
        />
        <TrafficFields
          form={form}
          names={{ bandwidth: 'limits.bandwidth', speed: 'limits.port_speed' }}
          blankSpeed={t(form.watch('plan_id') ? 'unlimited' : 'newServer.templateSpeed')}
          node={node}
        />
        <SlotFields
          form={form}
          names={{ backups: 'limits.backups', snapshots: 'limits.snapshots' }}
        />
      </FormSection>

      <FormSection title={t('servers.addresses')} description={t('newServer.addressesHelp')}>
        <AddressFields form={form} place={place} />
      </FormSection>

      <FormSection title={t('newServer.system')} description={t('newServer.systemHelp')}>
        <TemplateField form={form} place={place} />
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
