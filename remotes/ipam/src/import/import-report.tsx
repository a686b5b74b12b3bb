import type { ImportPreview } from '@berth/contracts'
import { Mono, Muted, Stack, Table } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function ImportReport({ preview }: { preview: ImportPreview }): ReactNode {
  const { t } = useTranslation('ipam')
  const {
    problems_count: bad,
    new_count: fresh,
    ignored_rows: rows,
    ignored_columns: columns,
  } = preview
  const remarks = [
    bad > 0 && t('import.mend'),
    bad === 0 &&
      preview.reserved_count > 0 &&
      t('import.reserved', { count: preview.reserved_count }),
    preview.known_count > 0 && t('import.known', { count: preview.known_count }),
    rows.length > 0 && t('import.ignoredRows', { count: rows.length, rows: rows.join(', ') }),
    columns.length > 0 &&
      t('import.ignoredColumns', { count: columns.length, columns: columns.join(', ') }),
  ]
  const [listed, total] = bad > 0 ? [preview.problems.length, bad] : [preview.entries.length, fresh]
  return (
    <Stack gap={12}>
      <Alert
        tone={bad > 0 ? 'danger' : fresh > 0 ? 'accent' : 'warning'}
        title={bad > 0 ? t('import.bad', { count: bad }) : t('import.fresh', { count: fresh })}
      >
        {remarks.map((remark) => remark && <div key={remark}>{remark}</div>)}
      </Alert>
      {bad > 0 ? <Problems {...preview} /> : fresh > 0 && <Entries {...preview} />}
      {listed < total && <Muted>{t('import.first', { number: listed })}</Muted>}
    </Stack>
  )
}

function Problems({ problems }: ImportPreview): ReactNode {
  const { t } = useTranslation('ipam')
  return (
    <Table
      label={t('import.problems')}
      rows={problems}
      rowKey={({ row }) => row}
      columns={[
        { header: t('import.row'), cell: ({ row }) => row },
        { header: t('import.problem'), wrap: true, cell: ({ problem }) => problem },
      ]}
    />
  )
}

function Entries({ entries }: ImportPreview): ReactNode {
  const { t } = useTranslation('ipam')
  return (
    <Table
      label={t('import.entries')}
      rows={entries}
      rowKey={({ row }) => row}
      columns={[
        { header: t('import.row'), cell: ({ row }) => row },
        {
          header: t('address.address'),
          wrap: true,
          cell: ({ address, cidr, gateway, mac_address: mac, reserved_note: note }) => (
            <Stack gap={0}>
              <Mono>{`${address}/${cidr}`}</Mono>
              <Muted>
                {[t('import.via', { gateway }), mac, note && t('import.note', { note })]
                  .filter(Boolean)
                  .join(' · ')}
              </Muted>
            </Stack>
          ),
        },
      ]}
    />
  )
}
