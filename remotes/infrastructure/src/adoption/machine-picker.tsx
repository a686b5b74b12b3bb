import {
  type listUnmanagedMachines,
  MOST_IMPORTED_MACHINES,
  type Node,
  type ReplyOf,
  type UnmanagedMachine,
} from '@berth/contracts'
import { Checkbox, EmptyState, formatBytes, Muted, Stack } from '@berth/ui'
import { Alert, Button } from '@berth/ui/core'
import { css } from 'goober'
import { CircleCheck, Import } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { freeOn } from '../nodes/capacity.ts'
import { MachineTable } from './machine-table.tsx'

const bar = css`
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
  padding-left: 17px;
`

interface Props {
  node: Node
  list: ReplyOf<typeof listUnmanagedMachines>
  onAdopt: (machines: UnmanagedMachine[]) => void
}

export function MachinePicker({ node, list: { data: machines, meta }, onAdopt }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'adoption' })
  const [vmids, setVmids] = useState<number[]>([])
  if (machines.length === 0) {
    return <EmptyState icon={CircleCheck} title={t('none.title')} message={t('none.message')} />
  }

  const adoptable = machines.filter(({ obstacle }) => obstacle === null)
  const chosen = adoptable.filter(({ vmid }) => vmids.includes(vmid))
  const all = adoptable.slice(0, MOST_IMPORTED_MACHINES).map(({ vmid }) => vmid)
  const count = chosen.length
  const obstacle = count === 0 ? 'chooseFirst' : count > MOST_IMPORTED_MACHINES && 'tooMany'
  return (
    <Stack gap={12}>
      <div className={bar}>
        <Checkbox
          label={t(all.length < adoptable.length ? 'selectMost' : 'selectAll', {
            most: all.length,
          })}
          checked={all.length > 0 && all.every((vmid) => vmids.includes(vmid))}
          onChange={(checked) => setVmids(checked ? all : [])}
        />
        <Button
          variant="primary"
          icon={Import}
          disabledReason={obstacle ? t(obstacle, { most: MOST_IMPORTED_MACHINES }) : undefined}
          onClick={() => onAdopt(chosen)}
        >
          {t('adoptCount', { count })}
        </Button>
      </div>
      <Overbooking node={node} chosen={chosen} />
      <MachineTable machines={machines} chosen={vmids} onChoose={setVmids} />
      {meta.unlisted > 0 && <Muted>{t('unlisted', { count: meta.unlisted })}</Muted>}
    </Stack>
  )
}

function Overbooking({ node, chosen }: { node: Node; chosen: UnmanagedMachine[] }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'adoption.overbooked' })
  const fits = (['memory', 'disk'] as const).every(
    (size) => chosen.reduce((sum, machine) => sum + (machine[size] ?? 0), 0) <= freeOn(node, size),
  )
  if (fits) return null
  const [memory, disk] = [freeOn(node, 'memory'), freeOn(node, 'disk')]
  return (
    <Alert tone="warning" title={t('title')}>
      {t('message', { memory: formatBytes(memory), disk: formatBytes(disk) })}
    </Alert>
  )
}
