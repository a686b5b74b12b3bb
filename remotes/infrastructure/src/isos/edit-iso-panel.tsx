import { type Iso, updateIso } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import {
  Copyable,
  Properties,
  SidePanelForm,
  SwitchField,
  TextField,
  Time,
  useForm,
  usePanelRoutes,
} from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNode } from '../nodes/use-node.ts'

export function EditIsoPanel({ saved }: { saved: Iso }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = useNode()
  const { close } = usePanelRoutes(`/admin/nodes/${node.id}/isos`)
  const update = useApiMutation(updateIso)
  const form = useForm({
    schema: updateIso.body,
    defaults: { name: saved.name, hidden: saved.hidden },
    followsDefaults: true,
    submit: (body) => update.mutateAsync({ params: { node: node.id, iso: saved.uuid }, body }),
    onSuccess({ data }) {
      toast.success(t('saved', { name: data.name }))
      return close()
    },
  })
  return (
    <SidePanelForm form={form} title={t('isos.edit')} submitLabel={t('save')} onClose={close}>
      <TextField form={form} name="name" label={t('fields.name')} hint={t('isos.nameHint')} />
      <SwitchField form={form} name="hidden" label={t('isos.hidden')} hint={t('isos.hiddenHint')} />
      <Properties
        items={[
          { label: t('isos.file'), value: <Copyable text={saved.file_name} /> },
          {
            label: t('isos.source.title'),
            value: saved.source ? <Copyable text={saved.source} /> : t('isos.source.file'),
          },
          { label: t('isos.addedAt'), value: <Time value={saved.created_at} /> },
        ]}
      />
    </SidePanelForm>
  )
}
