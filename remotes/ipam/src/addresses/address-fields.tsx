import { FieldRow, type FormModel, NumberField, Stack, TextField } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { type AddressDraft, tidy } from './draft.ts'

const TIDIED = [
  'kind',
  'address',
  'starting_address',
  'ending_address',
  'cidr',
  'subnet_cidr',
  'gateway',
] as const

export function AddressFields({ form }: { form: FormModel<AddressDraft> }): ReactNode {
  const { t } = useTranslation('ipam')
  const kind = form.watch('kind')
  const isBlock = kind === 'subnets'

  // On blur, because while typing, the “/2” of “/24” is already a prefix.
  function showTidied(): void {
    const typed = form.getValues()
    const tidied = tidy(typed)
    for (const name of TIDIED.filter((field) => tidied[field] !== typed[field])) {
      form.setValue(name, tidied[name], { shouldValidate: form.formState.isSubmitted })
    }
  }

  const field = { form, mono: true }
  return (
    <div onBlur={showTidied}>
      <Stack gap={18}>
        {kind === 'range' ? (
          <>
            <TextField
              {...field}
              name="starting_address"
              label={t('add.first')}
              hint={t('add.firstHint')}
            />
            <TextField {...field} name="ending_address" label={t('add.last')} />
          </>
        ) : (
          <TextField
            {...field}
            name="address"
            label={t(isBlock ? 'add.block' : 'address.address')}
            hint={t(isBlock ? 'add.blockHint' : 'add.addressHint')}
          />
        )}
        <FieldRow>
          <NumberField
            {...field}
            name="cidr"
            label={t(isBlock ? 'add.blockPrefix' : 'add.prefix')}
          />
          <TextField {...field} name="gateway" label={t('address.gateway')} />
        </FieldRow>
        {isBlock && (
          <NumberField
            {...field}
            name="subnet_cidr"
            label={t('add.subnetPrefix')}
            hint={t('add.subnetPrefixHint')}
          />
        )}
        {kind === 'one' && (
          <TextField
            {...field}
            name="mac_address"
            label={t('address.mac')}
            hint={t('add.macHint')}
            optional
          />
        )}
      </Stack>
    </div>
  )
}
