import type { UnmanagedMachine } from '@berth/contracts'
import {
  Badge,
  Checkbox,
  formatBytes,
  Mono,
  Muted,
  NameCell,
  ServerStatusBadge,
  Table,
} from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { nameOf, useRemark } from './machines.ts'

const pick = css`
  display: grid;
  grid-template-columns: 28px minmax(0, 1fr);
  align-items: center;
  gap: 6px;
`

interface Props {
  machines: UnmanagedMachine[]
  chosen: readonly number[]
  onChoose: (vmids: number[]) => void
}

export function MachineTable({ machines, chosen, onChoose }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const remarkOn = useRemark()
  const hasRemarks = machines.some((machine) => remarkOn(machine) !== undefined)

  function nameCell(machine: UnmanagedMachine): ReactNode {
    const { vmid, obstacle } = machine
    const others = chosen.filter((other) => other !== vmid)
    return (
      <div className={pick}>
        {obstacle ? (
          <span />
        ) : (
          <Checkbox
            label=""
            name={t('adoption.select', { name: nameOf(machine), vmid })}
            checked={chosen.includes(vmid)}
            onChange={(checked) => onChoose(checked ? [...others, vmid] : others)}
          />
        )}
        <NameCell name={nameOf(machine)} detail={t('adoption.vmid', { vmid })} />
      </div>
    )
  }

  return (
    <Table
      label={t('adoption.machines')}
      rows={machines}
      rowKey={({ vmid }) => vmid}
      columns={[
        { header: t('fields.name'), cell: nameCell },
        {
          header: t('fields.status'),
          secondary: hasRemarks,
          cell: ({ power }) => <ServerStatusBadge server={{ power, status: null }} />,
        },
        { header: t('servers.resources'), secondary: true, cell: (row) => <Sizes machine={row} /> },
        {
          header: t('servers.addresses'),
          secondary: true,
          cell: (row) => <Addresses machine={row} />,
        },
        hasRemarks && {
          header: t('adoption.remarks'),
          wrap: true,
          cell: (row) => (
            <>
              {row.obstacle && (
                <div>
                  <Badge tone="warning">{t('adoption.notAdoptable')}</Badge>
                </div>
              )}
              <Muted>{remarkOn(row)}</Muted>
            </>
          ),
        },
      ]}
    />
  )
}

function Sizes({ machine }: { machine: UnmanagedMachine }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { cpu, memory, disk, other_disks: count } = machine
  const sizes = [memory, disk].flatMap((bytes) => (bytes === null ? [] : [formatBytes(bytes)]))
  return (
    <>
      <div>{[t('adoption.cores', { cpu }), ...sizes].join(' · ')}</div>
      {count > 0 && <Muted>{t('adoption.otherDisks', { count })}</Muted>}
    </>
  )
}

function Addresses({ machine: { addresses, dhcp } }: { machine: UnmanagedMachine }): ReactNode {
  const { t } = useTranslation('infrastructure')
  if (addresses.length === 0) return <Muted>{t(dhcp ? 'adoption.dhcp' : 'adoption.unknown')}</Muted>
  return addresses.map((address) => (
    <div key={address}>
      <Mono>{address}</Mono>
    </div>
  ))
}
