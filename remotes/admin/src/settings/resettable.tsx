import { resetSetting, type SettingKey, type Settings } from '@berth/contracts'
import { ApiError, useApiMutation } from '@berth/sdk'
import { Button, confirm, toast } from '@berth/ui/core'
import { css } from 'goober'
import { RotateCcw } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { type SettingsModel, valuesOf } from './values.ts'

const frame = css`
  position: relative;
  & > span > button { position: absolute; top: -7px; right: 0; }
  && > span > button[aria-disabled='true'] { border-color: transparent; background: none; }
`

export interface SettingField {
  form: SettingsModel
  name: `settings.${SettingKey}`
  label: string
  hint: string
}

interface Props {
  form: SettingsModel
  saved: Settings
  setting: SettingKey
  children: (field: SettingField) => ReactNode
}

/** A setting's field, with a button that resets it at once and leaves other edits as they are. */
export function Resettable({ form, saved, setting, children }: Props): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'settings' })
  const reset = useApiMutation(resetSetting)
  const name = `settings.${setting}` as const
  const label = t(`keys.${setting}.label`)

  async function send(): Promise<void> {
    const { data } = await reset
      .mutateAsync({ params: { key: setting } })
      .catch((error: unknown) => {
        const reply = error instanceof ApiError && error.unexplained
        throw reply ? new Error(t(reply === 'html' ? 'reset.htmlReply' : 'reset.failed')) : error
      })
    form.resetField(name, { defaultValue: valuesOf(data)[setting] })
  }

  async function run(): Promise<void> {
    const done = await confirm({
      title: t('reset.title', { label }),
      message: t(`keys.${setting}.reset`),
      verb: t('reset.verb'),
      action: send,
    })
    if (done) toast.success(t('reset.done', { label }))
  }

  return (
    <div className={frame}>
      {children({ form, name, label, hint: t(`keys.${setting}.hint`) })}
      <Button
        variant="ghost"
        size="small"
        icon={RotateCcw}
        aria-label={t('reset.label', { label })}
        disabledReason={saved.customized.includes(setting) ? undefined : t('reset.isDefault')}
        onClick={() => void run()}
      >
        {t('reset.verb')}
      </Button>
    </div>
  )
}
