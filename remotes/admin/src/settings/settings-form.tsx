import { saveSettings, type Settings, THEMES } from '@berth/contracts'
import { ApiError, useApiMutation } from '@berth/sdk'
import { Copyable, Form, FormSection, Properties, SelectField, TextField, useForm } from '@berth/ui'
import { Button, toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Resettable } from './resettable.tsx'
import { SvgField } from './svg-field.tsx'
import { changesTo, valuesOf } from './values.ts'

export function SettingsForm({ saved }: { saved: Settings }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'settings' })
  const save = useApiMutation(saveSettings)
  const form = useForm({
    schema: saveSettings.body,
    defaults: { settings: valuesOf(saved) },
    followsDefaults: true,
    submit: (values) =>
      save.mutateAsync({ body: changesTo(saved, values) }).catch((error: unknown) => {
        const hasNoWords = error instanceof ApiError && error.unexplained === 'other'
        throw hasNoWords ? new Error(t('saveFailed')) : error
      }),
    onSuccess: ({ data }): void => {
      form.reset({ settings: valuesOf(data) })
      toast.success(t('saved'))
    },
  })
  const shared = { form, saved }
  const discard = form.formState.isDirty && <Button onClick={form.clear}>{t('discard')}</Button>

  return (
    <Form form={form} submitLabel={t('save')} actions={discard}>
      <FormSection title={t('brand')} description={t('brandHint')}>
        <Resettable {...shared} setting="app_name">
          {(field) => <TextField {...field} />}
        </Resettable>
        <Resettable {...shared} setting="logo_svg">
          {(field) => <SvgField {...field} image="logo" />}
        </Resettable>
        <Resettable {...shared} setting="favicon_svg">
          {(field) => <SvgField {...field} image="favicon" />}
        </Resettable>
      </FormSection>
      <FormSection title={t('appearance')} description={t('appearanceHint')}>
        <Resettable {...shared} setting="theme">
          {(field) => (
            <SelectField
              {...field}
              options={THEMES.map((value) => ({ value, label: t(`themes.${value}`) }))}
            />
          )}
        </Resettable>
      </FormSection>
      <FormSection title={t('links')} description={t('linksHint')}>
        {(['community_url', 'billing_url'] as const).map((setting) => (
          <Resettable {...shared} key={setting} setting={setting}>
            {(field) => <TextField {...field} type="url" placeholder="https://" optional />}
          </Resettable>
        ))}
      </FormSection>
      <FormSection title={t('about')}>
        <Properties items={[{ label: t('version'), value: <Copyable text={saved.version} /> }]} />
      </FormSection>
    </Form>
  )
}
