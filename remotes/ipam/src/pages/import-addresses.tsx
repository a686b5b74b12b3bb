import {
  importAddresses,
  LARGEST_CSV_BYTES,
  previewAddressImport,
  type RequestOf,
} from '@berth/contracts'
import { LARGEST_RANGE } from '@berth/contracts/ip'
import { useApiMutation } from '@berth/sdk'
import {
  FieldRow,
  formatBytes,
  Loading,
  NumberField,
  SidePanelForm,
  TextField,
  TextFileField,
  useForm,
  usePanelRoutes,
} from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useParams } from 'react-router'
import { ImportReport } from '../import/import-report.tsx'

type Upload = RequestOf<typeof importAddresses>['body']

/** The button imports only what the preview on screen shows. Until then, it asks for that preview. */
export default function ImportAddressesPanel(): ReactNode {
  const { t } = useTranslation('ipam')
  const { pool = '' } = useParams()
  const { close } = usePanelRoutes(`/admin/ipam/${pool}/addresses`)
  const check = useApiMutation(previewAddressImport)
  const importing = useApiMutation(importAddresses)
  const form = useForm({
    schema: importAddresses.body,
    defaults: { csv: '', cidr: '', gateway: '' },
    submit: send,
    isSaved: (outcome) => outcome === 'imported',
  })

  const upload = form.watch()
  const checked = check.variables?.body
  const isCurrent = (['csv', 'cidr', 'gateway'] as const).every(
    (name) => checked?.[name] === upload[name],
  )
  const preview = isCurrent ? check.data?.data : undefined
  const ready = preview?.problems_count === 0 ? preview.new_count : 0

  async function send(body: Upload): Promise<'checked' | 'imported'> {
    const request = { params: { pool }, body }
    if (ready === 0) {
      await check.mutateAsync(request)
      return 'checked'
    }
    const { data } = await importing.mutateAsync(request)
    toast.success(t('import.done', { count: data.created }))
    await close()
    return 'imported'
  }

  function checkNewFile(): void {
    const request = { params: { pool }, body: { ...form.getValues() } }
    check.mutate(request, { onError: form.showError })
  }

  return (
    <SidePanelForm
      form={form}
      title={t('import.title')}
      description={t('import.description')}
      submitLabel={ready > 0 ? t('import.submit', { count: ready }) : t('import.check')}
      onClose={close}
    >
      <TextFileField
        form={form}
        name="csv"
        label={t('import.file')}
        hint={t('import.fileHint', { most: LARGEST_RANGE, size: formatBytes(LARGEST_CSV_BYTES) })}
        accept=".csv,.tsv,.txt,text/csv"
        largest={LARGEST_CSV_BYTES}
        onChange={checkNewFile}
      />
      <FieldRow>
        <NumberField
          form={form}
          name="cidr"
          label={t('add.prefix')}
          hint={t('import.fallback')}
          mono
          optional
        />
        <TextField
          form={form}
          name="gateway"
          label={t('address.gateway')}
          hint={t('import.fallback')}
          mono
          optional
        />
      </FieldRow>
      {check.isPending ? (
        <Loading label={t('import.checking')} />
      ) : (
        preview && <ImportReport preview={preview} />
      )}
    </SidePanelForm>
  )
}
