import { listNodeAddresses } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { FieldRow, MultiSelectField, NumberField, RadioField } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useFreeAddressChoices } from '../choices/free-addresses.ts'
import type { Place, ServerForm } from './values.ts'

interface Props {
  form: ServerForm
  node: number | null
}

export function AddressFields({ form, place }: { form: ServerForm; place: Place }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = place.kind === 'node' ? place.id : null
  const counts = (
    <FieldRow>
      <CountField form={form} node={node} family="ipv4" />
      <CountField form={form} node={node} family="ipv6" />
    </FieldRow>
  )
  if (place.kind === 'location') return counts

  // The API adds counted and chosen addresses together, so hidden fields must ask for none.
  function startOver(): void {
    form.setValue('limits.ipv4_count', form.getValues('addressing') === 'next' ? 1 : 0)
    form.setValue('limits.ipv6_count', 0)
    form.setValue('limits.address_ids', [])
  }

  return (
    <>
      <RadioField
        form={form}
        name="addressing"
        label={t('newServer.addressing')}
        options={[
          { value: 'next', label: t('newServer.next'), description: t('newServer.nextHint') },
          { value: 'chosen', label: t('newServer.chosen'), description: t('newServer.chosenHint') },
        ]}
        onChange={startOver}
      />
      {form.watch('addressing') === 'next' ? (
        counts
      ) : (
        <ChosenField key={node} form={form} node={node} />
      )}
    </>
  )
}

function CountField({ form, node, family }: Props & { family: 'ipv4' | 'ipv6' }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { data } = useApiQuery(
    listNodeAddresses,
    {
      params: { node: node ?? '' },
      query: { 'filter[state]': 'free', 'filter[type]': family, per_page: 1 },
    },
    { enabled: node !== null },
  )
  return (
    <NumberField
      form={form}
      name={`limits.${family}_count`}
      label={t(`newServer.count.${family}`)}
      hint={data && t('newServer.freeAddresses', { count: data.meta.pagination.total })}
    />
  )
}

function ChosenField({ form, node }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const choices = useFreeAddressChoices(node ?? 0)
  return (
    <MultiSelectField
      form={form}
      name="limits.address_ids"
      label={t('newServer.chosenAddresses')}
      disabled={node === null}
      placeholder={t(node === null ? 'newServer.nodeFirst' : 'newServer.chooseAddresses')}
      options={[]}
      {...(node !== null && choices)}
    />
  )
}
