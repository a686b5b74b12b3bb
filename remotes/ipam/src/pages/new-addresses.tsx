import { addAddresses, addSubnets } from '@berth/contracts'
import { LARGEST_RANGE } from '@berth/contracts/ip'
import { useApiMutation } from '@berth/sdk'
import { RadioField, SidePanelForm, useForm, usePanelRoutes } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useParams } from 'react-router'
import { AddressFields } from '../addresses/address-fields.tsx'
import {
  type AddressDraft,
  BLANK,
  draftSchema,
  rangeFrom,
  singleFrom,
  subnetsFrom,
  tidy,
} from '../addresses/draft.ts'
import { DraftPreview } from '../addresses/draft-preview.tsx'

export default function NewAddressesPanel(): ReactNode {
  const { t } = useTranslation('ipam')
  const { pool = '' } = useParams()
  const { close } = usePanelRoutes(`/admin/ipam/${pool}/addresses`)
  const add = useApiMutation(addAddresses)
  const cut = useApiMutation(addSubnets)

  function send(draft: AddressDraft): Promise<{ data: { created: number; skipped: number } }> {
    const params = { pool }
    const { kind } = tidy(draft)
    if (kind === 'subnets') return cut.mutateAsync({ params, body: subnetsFrom(draft) })
    return add.mutateAsync({
      params,
      body: kind === 'range' ? rangeFrom(draft) : singleFrom(draft),
    })
  }

  const form = useForm({
    schema: draftSchema,
    defaults: BLANK,
    submit: send,
    onSuccess: ({ data: { created, skipped } }) => {
      toast[created > 0 ? 'success' : 'warning'](t('add.created', { count: created }), {
        description: skipped > 0 ? t('add.skipped', { count: skipped }) : undefined,
      })
      return close()
    },
  })
  const draft = form.watch()
  return (
    <SidePanelForm
      form={form}
      title={t('add.title')}
      submitLabel={t(`add.submit.${draft.kind}`)}
      onClose={close}
    >
      <RadioField
        form={form}
        name="kind"
        label={t('add.what')}
        options={[
          { value: 'one', label: t('add.one'), description: t('add.oneHint') },
          {
            value: 'range',
            label: t('add.range'),
            description: t('add.rangeHint', { most: LARGEST_RANGE }),
          },
          { value: 'subnets', label: t('add.subnets'), description: t('add.subnetsHint') },
        ]}
      />
      <AddressFields form={form} />
      <DraftPreview draft={draft} />
    </SidePanelForm>
  )
}
