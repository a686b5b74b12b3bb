import type { Node } from '@berth/contracts'
import {
  FieldRow,
  formatBytes,
  Inline,
  NumberField,
  parseId,
  RadioField,
  SelectField,
  SimulatedBadge,
} from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocationChoices } from '../choices/locations.ts'
import { useNodeChoices } from '../choices/nodes.ts'
import { freeOn } from '../nodes/capacity.ts'
import type { Place, ServerForm } from './values.ts'

export function PlacementFields({ form, place }: { form: ServerForm; place: Place }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { choices, chosen } = useNodeChoices(parseId(String(form.watch('node_id'))), {
    forNewServer: true,
  })

  function dropWhatBelongedToTheOldPlace(): void {
    form.setValue('template_uuid', '')
    form.setValue('limits.address_ids', [])
  }

  function switchPlacing(): void {
    dropWhatBelongedToTheOldPlace()
    if (chosen) form.setValue('location_id', chosen.location_id)
    if (form.getValues('addressing') === 'next') return
    form.setValue('addressing', 'next')
    form.setValue('limits.ipv4_count', 1)
  }

  return (
    <>
      <RadioField
        form={form}
        name="placing"
        label={t('newServer.placing')}
        options={[
          { value: 'node', label: t('newServer.onNode'), description: t('newServer.onNodeHint') },
          {
            value: 'location',
            label: t('newServer.inLocation'),
            description: t('newServer.inLocationHint'),
          },
        ]}
        onChange={switchPlacing}
      />
      {place.kind === 'location' ? (
        <LocationField form={form} chosenId={place.id} onChange={dropWhatBelongedToTheOldPlace} />
      ) : (
        <SelectField
          form={form}
          name="node_id"
          label={t('fields.node')}
          placeholder={t('newServer.chooseNode')}
          hint={chosen && <FreeCapacity node={chosen} />}
          onChange={dropWhatBelongedToTheOldPlace}
          {...choices}
        />
      )}
      {place.kind === 'node' && chosen?.health.state === 'offline' && (
        <Alert tone="warning" title={t('nodes.offline.title', { name: chosen.name })}>
          {chosen.health.problem}
        </Alert>
      )}
      <FieldRow>
        <NumberField
          form={form}
          name="vmid"
          label={t('fields.vmid')}
          placeholder={t('newServer.automatic')}
          optional
        />
      </FieldRow>
    </>
  )
}

function LocationField(props: {
  form: ServerForm
  chosenId: number | null
  onChange: () => void
}): ReactNode {
  const { t } = useTranslation('infrastructure')
  const choices = useLocationChoices(props.chosenId)
  return (
    <SelectField
      form={props.form}
      name="location_id"
      label={t('fields.location')}
      placeholder={t('newServer.chooseLocation')}
      onChange={props.onChange}
      {...choices}
    />
  )
}

function FreeCapacity({ node }: { node: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <Inline>
      {t('nodes.freeCapacity', {
        memory: formatBytes(freeOn(node, 'memory')),
        disk: formatBytes(freeOn(node, 'disk')),
      })}
      {node.simulated && <SimulatedBadge />}
    </Inline>
  )
}
