import { Button } from '@berth/ui/core'
import { Eye, EyeOff } from 'lucide'
import { type ReactNode, useEffect, useState } from 'react'
import type { FieldValues } from 'react-hook-form'
import { useTranslation } from 'react-i18next'
import { CopyButton } from '../display/copy.tsx'
import { adornedClass, FieldFrame, textOf, useField } from './field.tsx'
import { generatePassword } from './generate-password.ts'
import { inputProps, type TextProps } from './text-fields.tsx'

export function PasswordField<Values extends FieldValues>(
  props: TextProps<Values> & { generate?: boolean },
): ReactNode {
  const { t } = useTranslation('ui')
  const field = useField(props)
  const [shownBy, setShownBy] = useState<'user' | 'generator'>()
  const revealed = shownBy !== undefined
  const password = textOf(field.value)
  const isEmpty = password === ''
  // Once a generated password has gone, the next one is typed unseen.
  useEffect(() => {
    if (isEmpty) setShownBy((by) => (by === 'user' ? by : undefined))
  }, [isEmpty])
  const copyable = props.generate && !isEmpty
  const style: Record<string, string | number> = {
    flex: 1,
    '--adornment': copyable ? '64px' : '38px',
  }

  function generate(): void {
    field.setValue(generatePassword())
    setShownBy('generator')
  }

  return (
    <FieldFrame field={field}>
      <div style={{ display: 'flex', gap: 8 }}>
        <div className={adornedClass} style={style}>
          <input
            {...inputProps(field, { autoComplete: 'new-password', mono: revealed, ...props })}
            type={revealed ? 'text' : 'password'}
          />
          <div>
            {copyable && <CopyButton text={password} label={t('form.copy')} />}
            <Button
              variant="ghost"
              size="small"
              icon={revealed ? EyeOff : Eye}
              aria-label={t(revealed ? 'form.hide' : 'form.reveal')}
              onClick={() => setShownBy(revealed ? undefined : 'user')}
            />
          </div>
        </div>
        {props.generate && (
          <Button disabled={props.disabled} onClick={generate}>
            {t('form.generate')}
          </Button>
        )}
      </div>
    </FieldFrame>
  )
}
