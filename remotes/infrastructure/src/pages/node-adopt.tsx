import { type ImportResult, listUnmanagedMachines, type UnmanagedMachine } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Page, QueryBoundary, SimulatedBadge, Stack } from '@berth/ui'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { ImportDialog } from '../adoption/import-dialog.tsx'
import { ImportResults, type NamedResult } from '../adoption/import-results.tsx'
import { MachinePicker } from '../adoption/machine-picker.tsx'
import { nameOf } from '../adoption/machines.ts'
import { useNode } from '../nodes/use-node.ts'

export default function NodeAdoptPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = useNode()
  const query = useApiQuery(listUnmanagedMachines, { params: { node: node.id } })
  // The dialog keeps its own VMs, since the list loses them while it is still open.
  const [dialog, setDialog] = useState<{ machines: UnmanagedMachine[]; open: boolean }>()
  const [results, setResults] = useState<NamedResult[]>()

  function showResults(machines: UnmanagedMachine[], outcomes: ImportResult[]): void {
    setDialog({ machines, open: false })
    setResults(
      outcomes.map((result, index) => ({
        ...result,
        name: nameOf({ name: machines[index]?.name ?? null, vmid: result.vmid }),
      })),
    )
  }

  return (
    <Page
      title={t('adoption.title')}
      description={t('adoption.description', { name: node.name })}
      badges={node.simulated && <SimulatedBadge />}
    >
      <Stack gap={28}>
        {results && <ImportResults results={results} />}
        <QueryBoundary query={query} loadingLabel={t('adoption.loading')}>
          {(list) => (
            <MachinePicker
              node={node}
              list={list}
              onAdopt={(machines) => setDialog({ machines, open: true })}
            />
          )}
        </QueryBoundary>
      </Stack>
      {dialog && (
        <ImportDialog
          key={dialog.machines.map(({ vmid }) => vmid).join()}
          node={node.id}
          {...dialog}
          onClose={() => setDialog({ ...dialog, open: false })}
          onDone={(outcomes) => showResults(dialog.machines, outcomes)}
        />
      )}
    </Page>
  )
}
