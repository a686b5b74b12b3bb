import { createIso, downloadLink, type Field } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import {
  Inline,
  Segmented,
  SidePanelForm,
  SwitchField,
  TextField,
  useForm,
  usePanelRoutes,
} from '@berth/ui'
import { toast } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { useSuggestions } from '../choices/use-suggestions.ts'
import { useNode } from '../nodes/use-node.ts'
import { FileField } from './file-field.tsx'
import { LinkFields } from './link-fields.tsx'
import type { NewIsoValues } from './new-iso-values.ts'

const SOURCES = ['link', 'file'] as const
type Source = (typeof SOURCES)[number]

const SCHEMAS: Record<Source, Field<NewIsoValues, unknown>> = {
  link: v.object({ ...createIso.body.entries, link: downloadLink() }),
  file: v.pick(createIso.body, ['name', 'file_name', 'hidden']),
}

export function NewIsoPanel(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = useNode()
  const { close } = usePanelRoutes(`/admin/nodes/${node.id}/isos`)
  const create = useApiMutation(createIso)
  const [source, setSource] = useState<Source>('link')
  const downloads = source === 'link'
  const form = useForm({
    schema: SCHEMAS[source],
    defaults: { link: '', checksum: '', file_name: '', name: '', hidden: false },
    submit: ({ link, checksum, ...rest }) =>
      create.mutateAsync({
        params: { node: node.id },
        body: downloads ? { ...rest, link, checksum, should_download: true } : rest,
      }),
    onSuccess({ data: { name } }) {
      toast.success(t(downloads ? 'isos.started' : 'added', { name }))
      return close()
    },
  })
  const suggest = useSuggestions<'name' | 'file_name'>(form)

  function switchTo(next: Source): void {
    setSource(next)
    form.setValue('file_name', '')
    form.clearErrors()
  }

  return (
    <SidePanelForm
      form={form}
      title={t('isos.add')}
      description={t('isos.where', { node: node.name, storage: node.iso_storage })}
      submitLabel={t(downloads ? 'isos.start' : 'isos.add')}
      onClose={close}
    >
      <Inline>
        <Segmented
          label={t('isos.source.title')}
          options={SOURCES.map((value) => ({ value, label: t(`isos.source.${value}`) }))}
          value={source}
          onChange={switchTo}
        />
      </Inline>
      {downloads ? (
        <LinkFields form={form} suggest={suggest} />
      ) : (
        <FileField form={form} suggest={suggest} />
      )}
      <TextField form={form} name="name" label={t('fields.name')} hint={t('isos.nameHint')} />
      <SwitchField form={form} name="hidden" label={t('isos.hidden')} hint={t('isos.hiddenHint')} />
    </SidePanelForm>
  )
}
