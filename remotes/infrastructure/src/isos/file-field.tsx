import { listIsoFiles } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { formatBytes, SelectField } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { NodeListingFailure } from '../choices/node-listing-failure.tsx'
import { useNode } from '../nodes/use-node.ts'
import { nameFor, type SourceProps } from './new-iso-values.ts'

export function FileField({ form, suggest }: SourceProps): ReactNode {
  const { t } = useTranslation('infrastructure')
  const query = useApiQuery(listIsoFiles, { params: { node: useNode().id } }, { staleTime: 0 })
  const files = query.data?.data ?? []
  return (
    <>
      <NodeListingFailure title={t('isos.filesFailed')} query={query} />
      <SelectField
        form={form}
        name="file_name"
        label={t('isos.file')}
        hint={t('isos.fileHint')}
        options={files.map(({ file_name, size }) => ({
          value: file_name,
          label: file_name,
          description: formatBytes(size),
        }))}
        loading={query.isPending}
        emptyMessage={
          files.length > 0 ? undefined : t(query.data ? 'isos.noFiles' : 'isos.filesFailed')
        }
        onChange={() => suggest('name', nameFor(form.getValues('file_name') ?? ''))}
      />
    </>
  )
}
