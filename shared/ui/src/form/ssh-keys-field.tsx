import { LONGEST_SSH_PASTE, privateKeyProblem } from '@berth/contracts'
import type { ReactNode } from 'react'
import type { FieldValues } from 'react-hook-form'
import { useTranslation } from 'react-i18next'
import { translateMessage } from '../format/message.ts'
import { decodeText } from './decode-text.ts'
import { FieldFrame, textOf, useField } from './field.tsx'
import { FileButton } from './file-button.tsx'
import { inputProps, type TextProps } from './text-fields.tsx'

/** Public keys, pasted or read from files. Its value is the text, which `sshKeys()` accepts. */
export function SshKeysField<Values extends FieldValues>(
  props: TextProps<Values> & { rows?: number },
): ReactNode {
  const { t } = useTranslation('ui')
  const field = useField(props)
  const input = inputProps(field, { placeholder: 'ssh-ed25519 AAAA…', ...props, mono: true })

  function refuse(message: string): void {
    props.form.setError(props.name, { message })
  }

  async function read(files: File[]): Promise<void> {
    const texts = [textOf(field.value).trimEnd()]
    for (const file of files) {
      const { name } = file
      if (file.size > LONGEST_SSH_PASTE) return refuse(t('form.sshKeys.tooLarge', { name }))
      const text = await file.arrayBuffer().then(decodeText, () => null)
      if (text === null) return refuse(t('form.sshKeys.unreadable', { name }))
      // Checked here, so that a private key never shows on the screen.
      const problem = privateKeyProblem(text)
      if (problem) return refuse(translateMessage(problem))
      texts.push(text.trim())
    }
    field.setValue(texts.filter(Boolean).join('\n'))
  }

  return (
    <FieldFrame field={field}>
      <textarea
        {...input}
        rows={props.rows ?? 6}
        style={{ ...input.style, fontSize: 13, resize: 'vertical', wordBreak: 'break-all' }}
      />
      <div>
        <FileButton size="small" disabled={props.disabled} onFiles={read}>
          {t('form.sshKeys.choose')}
        </FileButton>
      </div>
    </FieldFrame>
  )
}
