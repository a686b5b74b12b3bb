import { adoptionOrder, createServer, listUnmanagedMachines } from '@berth/contracts'
import { errorMessage, useApiMutation, useApiQuery } from '@berth/sdk'
import { CheckboxField, Form, FormSection, SelectField, TextField, useForm } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigate } from 'react-router'
import { useNodeChoices } from '../choices/nodes.ts'
import { useOwnerChoices } from '../choices/owners.ts'
import { SlotFields, TrafficFields } from '../server/resource-fields.tsx'
import { nameOf, useRemark } from './machines.ts'

/** The create form, for a VM that exists. It takes the ids to start with. */
export function AdoptServerForm(props: { node: number | null; owner: number | null }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const navigate = useNavigate()
  const remarkOn = useRemark()
  const create = useApiMutation(createServer)
  const owners = useOwnerChoices(props.owner)
  const form = useForm({
    schema: adoptionOrder,
    defaults: {
      should_create_server: false,
      node_id: props.node,
      user_id: props.owner,
      vmid: '',
      takeover: false,
      name: '',
      description: '',
      limits: { bandwidth: null, port_speed: '', backups: '', snapshots: '' },
    },
    submit: (body) => create.mutateAsync({ body }),
    onSuccess: ({ data }) => navigate(`/admin/servers/${data.uuid_short}`),
  })
  const node = Number(form.watch('node_id')) || null
  const nodes = useNodeChoices(node)
  const query = useApiQuery(
    listUnmanagedMachines,
    { params: { node: node ?? '' } },
    { enabled: node !== null, staleTime: 0 },
  )
  const machines = query.data?.data ?? []
  const chosen = machines.find(({ vmid }) => vmid === form.watch('vmid'))

  function suggestName(): void {
    const machine = machines.find(({ vmid }) => vmid === form.getValues('vmid'))
    form.setValue('takeover', false)
    if (machine && !form.getFieldState('name').isDirty) form.setValue('name', nameOf(machine))
  }

  return (
    <Form form={form} submitLabel={t('adoption.adoptVm')} cancelTo="/admin/servers">
      <FormSection title={t('adoption.form.machine')} description={t('adoption.form.machineHelp')}>
        <SelectField
          form={form}
          name="node_id"
          label={t('fields.node')}
          placeholder={t('newServer.chooseNode')}
          onChange={() => form.setValue('vmid', '')}
          {...nodes.choices}
        />
        <SelectField
          form={form}
          name="vmid"
          label={t('adoption.form.vm')}
          options={machines.map((machine) => ({
            value: machine.vmid,
            label: `${nameOf(machine)} (${machine.vmid})`,
            description: remarkOn(machine),
            disabled: machine.obstacle !== null,
          }))}
          loading={query.isLoading}
          disabled={node === null}
          placeholder={t(node === null ? 'newServer.nodeFirst' : 'adoption.form.chooseVm')}
          emptyMessage={query.error ? errorMessage(query.error) : t('adoption.none.title')}
          onChange={suggestName}
        />
        {chosen?.marker === 'other_installation' && (
          <CheckboxField
            form={form}
            name="takeover"
            label={t('adoption.takeover.label')}
            hint={t('adoption.takeover.hint')}
          />
        )}
      </FormSection>

      <FormSection title={t('newServer.identity')} description={t('newServer.identityHelp')}>
        <TextField form={form} name="name" label={t('fields.name')} />
        <TextField form={form} name="description" label={t('fields.description')} optional />
        <SelectField
          form={form}
          name="user_id"
          label={t('fields.owner')}
          placeholder={t('newServer.chooseOwner')}
          {...owners}
        />
      </FormSection>

      <FormSection title={t('adoption.form.limits')} description={t('adoption.form.limitsHelp')}>
        <TrafficFields
          form={form}
          names={{ bandwidth: 'limits.bandwidth', speed: 'limits.port_speed' }}
          blankSpeed={t('adoption.form.ownSpeed')}
          node={nodes.chosen}
        />
        <SlotFields
          form={form}
          names={{ backups: 'limits.backups', snapshots: 'limits.snapshots' }}
        />
      </FormSection>
    </Form>
  )
}
