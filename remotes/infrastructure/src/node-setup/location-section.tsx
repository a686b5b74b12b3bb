import { FormSection, RadioField, SelectField, TextField } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocationChoices } from '../choices/locations.ts'
import type { ChoicesForm } from './choices.ts'

interface Props {
  form: ChoicesForm
  anyKnown: boolean
}

export function LocationSection({ form, anyKnown }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const locations = useLocationChoices(Number(form.watch('location_id')) || null)
  const options = (['known', 'new'] as const).map((value) => ({
    value,
    label: t(`nodeSetup.location.${value}`),
  }))
  return (
    <FormSection title={t('fields.location')} description={t('nodeSetup.location.help')}>
      {anyKnown && (
        <RadioField
          form={form}
          name="location"
          label={t('nodeSetup.location.where')}
          options={options}
        />
      )}
      {form.watch('location') === 'known' ? (
        <SelectField form={form} name="location_id" label={t('fields.location')} {...locations} />
      ) : (
        <TextField
          form={form}
          name="location_code"
          label={t('nodeSetup.location.code')}
          hint={t('nodeSetup.location.codeHint')}
        />
      )}
    </FormSection>
  )
}
