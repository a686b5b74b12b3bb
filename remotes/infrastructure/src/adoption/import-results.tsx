import type { ImportResult } from '@berth/contracts'
import { Badge, NameCell, Section, Stack, Table, TextLink } from '@berth/ui'
import type { Tone } from '@berth/ui/core'
import { type ReactNode, useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { LooseAddresses } from './loose-addresses.tsx'

const TONES: Partial<Record<string, Tone>> = {
  adopted: 'success',
  running: 'info',
  failed: 'danger',
}

export type NamedResult = ImportResult & { name: string }

export function ImportResults({ results }: { results: NamedResult[] }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const region = useRef<HTMLDivElement>(null)
  // The button that opened the dialog may have gone with the last VM.
  useEffect(() => region.current?.focus(), [results])
  const adopted = results.filter(({ outcome }) => outcome === 'adopted').length
  return (
    <div ref={region} tabIndex={-1} style={{ outline: 'none' }}>
      <Stack gap={12}>
        <Section
          title={t('adoption.results.title', { adopted, total: results.length })}
          description={adopted > 0 && t('adoption.results.description')}
        />
        <Table
          label={t('adoption.results.label')}
          rows={results}
          rowKey={({ vmid }) => vmid}
          columns={[
            {
              header: t('fields.name'),
              cell: ({ name, vmid, outcome }) => (
                <NameCell
                  name={name}
                  detail={t('adoption.vmid', { vmid })}
                  badge={
                    <Badge tone={TONES[outcome]}>{t(`adoption.outcome.${outcome}`, outcome)}</Badge>
                  }
                />
              ),
            },
            {
              header: t('adoption.results.label'),
              wrap: true,
              cell: (row) => <Details result={row} />,
            },
          ]}
        />
      </Stack>
    </div>
  )
}

function Details({ result }: { result: NamedResult }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { server, outcome, problem, loose_addresses } = result
  return (
    <>
      {problem && <p>{problem}</p>}
      <LooseAddresses addresses={loose_addresses} />
      {server && (
        <TextLink to={`/admin/servers/${server.id}`}>
          {t(outcome === 'adopted' ? 'adoption.results.review' : 'adoption.results.open')}
        </TextLink>
      )}
    </>
  )
}
