import { type AdminServer, getNode, updateServerBuild, whyNot } from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { Form, formatBytes, formatDate, FormSection, SizeField, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { type Capacity, freeOn } from '../nodes/capacity.ts'
import { AddressList } from './address-list.tsx'
import { buildOf, hardwareForm, hardwareOf } from './hardware-values.ts'
import { PlanSection } from './plan-section.tsx'
import { SizeFields, SlotFields, TrafficFields } from './resource-fields.tsx'

export function HardwareForm({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const update = useApiMutation(updateServerBuild)
  const node = useApiQuery(getNode, { params: { node: server.node_id } }).data?.data
  const stored = hardwareOf(server)
  const form = useForm({
    schema: hardwareForm,
    defaults: stored,
    followsDefaults: true,
    submit: (values) =>
      update.mutateAsync({ params: { server: server.uuid }, body: buildOf(values, stored) }),
    onSuccess({ data: saved }): void {
      form.reset(hardwareOf(saved))
      toast.success(t('saved', { name: saved.name }))
    },
  })

  function room(capacity: Capacity): string | undefined {
    if (!node) return undefined
    const size = formatBytes(server.limits[capacity] + freeOn(node, capacity))
    return t('server.hardware.room', { size })
  }

  return (
    <Form form={form} submitLabel={t('save')}>
      <PlanSection form={form} server={server} />

      <FormSection title={t('servers.resources')} description={t('server.hardware.resourcesHelp')}>
        <SizeFields
          form={form}
          names={{ cpu: 'cpu', memory: 'memory', disk: 'disk' }}
          hints={{ memory: room('memory'), disk: room('disk') }}
        />
      </FormSection>

      <FormSection title={t('servers.addresses')} description={t('server.addresses.help')}>
        <AddressList form={form} server={server} />
      </FormSection>

      <FormSection
        title={t('server.hardware.traffic')}
        description={t(
          whyNot(server, 'speed_limit')
            ? 'server.hardware.onlyCounted'
            : 'server.hardware.trafficHelp',
        )}
      >
        <TrafficFields
          form={form}
          names={{ bandwidth: 'bandwidth_limit', speed: 'port_speed' }}
          blankSpeed={t('unlimited')}
          node={server}
        >
          <SizeField
            form={form}
            name="bandwidth_usage"
            label={t('server.hardware.used')}
            hint={t(
              server.bandwidth.throttled ? 'server.hardware.throttled' : 'server.hardware.resets',
              {
                date: formatDate(server.bandwidth.resets_at),
              },
            )}
          />
        </TrafficFields>
      </FormSection>

      <FormSection title={t('server.hardware.slots')} description={t('server.hardware.slotsHelp')}>
        <SlotFields form={form} names={{ backups: 'backup_limit', snapshots: 'snapshot_limit' }} />
      </FormSection>
    </Form>
  )
}
