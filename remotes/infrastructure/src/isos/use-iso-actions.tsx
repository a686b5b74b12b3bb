import { cancelIsoDownload, deleteIso, type Iso, retryIsoDownload } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Checkbox, toastFailure } from '@berth/ui'
import { confirm, toast } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useNode } from '../nodes/use-node.ts'
import { useConfirmDeletion } from '../use-confirm-deletion.ts'

type IsoActions = Record<'retry' | 'cancel' | 'remove', (iso: Iso) => Promise<unknown>>

export function useIsoActions(): IsoActions {
  const { t } = useTranslation('infrastructure')
  const confirmDeletion = useConfirmDeletion()
  const node = useNode().id
  const retrying = useApiMutation(retryIsoDownload)
  const cancelling = useApiMutation(cancelIsoDownload)
  const deletion = useApiMutation(deleteIso)
  return {
    retry: ({ uuid, name }) =>
      retrying
        .mutateAsync({ params: { node, iso: uuid } })
        .then(() => toast.success(t('isos.started', { name })), toastFailure),

    cancel: ({ uuid, name }) =>
      confirm({
        title: t('isos.cancel.title', { name }),
        message: t('isos.cancel.message'),
        verb: t('isos.cancel.verb'),
        cancelLabel: t('isos.cancel.keep'),
        action: () => cancelling.mutateAsync({ params: { node, iso: uuid } }),
      }),

    remove({ uuid, name, file_name, state, source }) {
      const hasFile = state === 'ready'
      // Offered as the default only for a file that Berth put there.
      let withFile = hasFile && source !== null
      return confirmDeletion({
        name,
        message: t(hasFile ? 'isos.delete.message' : 'isos.delete.noFile'),
        verb: t('isos.delete.verb'),
        extra: hasFile && (
          <FileChoice
            label={t('isos.delete.withFile', { file: file_name })}
            initial={withFile}
            onChange={(checked) => (withFile = checked)}
          />
        ),
        action: () =>
          deletion.mutateAsync({
            params: { node, iso: uuid },
            query: { delete_file: withFile },
          }),
      })
    },
  }
}

interface FileChoiceProps {
  label: string
  initial: boolean
  onChange: (checked: boolean) => void
}

function FileChoice({ label, initial, onChange }: FileChoiceProps): ReactNode {
  const [checked, setChecked] = useState(initial)
  function change(next: boolean): void {
    setChecked(next)
    onChange(next)
  }
  return <Checkbox label={label} checked={checked} onChange={change} />
}
