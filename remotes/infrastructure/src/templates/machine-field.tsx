import {
  type createTemplate,
  listTemplateMachines,
  type RequestOf,
  type TemplateMachine,
} from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { type FormModel, formatBytes, SelectField } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useOutletContext } from 'react-router'
import { NodeListingFailure } from '../choices/node-listing-failure.tsx'
import type { TemplatesContext } from './addressed.ts'

interface Props {
  form: FormModel<RequestOf<typeof createTemplate>['body']>
  /** It stays on offer when the node is down, or no longer has it. */
  savedVmid: number | undefined
  onPick: (machine: TemplateMachine) => void
}

export function MachineField({ form, savedVmid, onPick }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { node, groups } = useOutletContext<TemplatesContext>()
  const query = useApiQuery(listTemplateMachines, { params: { node: node.id } }, { staleTime: 0 })
  const forKind = { context: node.driver }
  const machines = query.data?.data ?? []
  const offered = groups.flatMap((group) => group.templates.data)

  function describe({ vmid, disk, obstacle }: TemplateMachine): string {
    if (obstacle) return t([`templates.obstacle.${obstacle}`, 'templates.obstacle.other'])
    const name = offered.find((template) => template.vmid === vmid)?.name
    const size = formatBytes(disk ?? 0)
    return name
      ? t('templates.machine.offered', { size, name })
      : t('templates.machine.disk', { size })
  }

  const options: SelectOption<number>[] = machines.map((machine) => ({
    value: machine.vmid,
    label: `${machine.vmid} ${machine.name}`,
    description: describe(machine),
    disabled: machine.obstacle !== null,
  }))
  if (savedVmid && !options.some(({ value }) => value === savedVmid)) {
    options.unshift({ value: savedVmid, label: String(savedVmid) })
  }

  function pick(): void {
    const machine = machines.find(({ vmid }) => vmid === form.getValues('vmid'))
    if (machine) onPick(machine)
  }

  return (
    <>
      <NodeListingFailure title={t('templates.machine.failed', forKind)} query={query} />
      <SelectField
        form={form}
        name="vmid"
        label={t('templates.machine.title', forKind)}
        hint={t('templates.machine.hint', forKind)}
        options={options}
        loading={query.isPending}
        emptyMessage={
          options.length > 0
            ? undefined
            : t(query.data ? 'templates.machine.none' : 'templates.machine.failed', forKind)
        }
        onChange={pick}
      />
    </>
  )
}
