import { css } from 'goober'
import { type DragEvent, type ReactNode, useState } from 'react'
import type { FieldValues, Path, PathValue } from 'react-hook-form'
import { useTranslation } from 'react-i18next'
import { formatBytes } from '../format/numbers.ts'
import { decodeText } from './decode-text.ts'
import { FieldFrame, type FieldProps, useField } from './field.tsx'
import { FileButton } from './file-button.tsx'

const dropZone = css`
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 12px;
  padding: 14px;
  border: 1px dashed var(--stroke-strong);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  color: var(--content-muted);
  overflow-wrap: anywhere;
`

interface Props<Values extends FieldValues> extends FieldProps<Values> {
  /** As the input's attribute. */
  accept?: string
  /** In bytes. A larger file is refused unread. */
  largest: number
}

/** A file, chosen or dropped. Its value is the file's text, and blank after a refusal. */
export function TextFileField<Values extends FieldValues>(props: Props<Values>): ReactNode {
  const { t } = useTranslation('ui')
  const field = useField(props)
  const [fileName, setFileName] = useState('')

  function refuse(message: string): void {
    props.form.setValue(props.name, '' as PathValue<Values, Path<Values>>, { shouldDirty: true })
    props.form.setError(props.name, { message })
  }

  async function read(file: File | undefined): Promise<void> {
    if (!file) return
    const { name, size } = file
    setFileName(name)
    if (size === 0) return refuse(t('form.file.empty', { name }))
    if (size > props.largest) {
      return refuse(t('form.file.tooLarge', { name, size: formatBytes(props.largest) }))
    }
    const text = await file.arrayBuffer().then(decodeText, () => null)
    if (text === null) return refuse(t('form.file.unreadable', { name }))
    field.setValue(text)
  }

  function drop(event: DragEvent): void {
    event.preventDefault()
    void read(event.dataTransfer.files[0])
  }

  return (
    <FieldFrame field={field}>
      <div className={dropZone} onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <FileButton
          {...field.control}
          aria-label={`${field.label}: ${t('form.file.choose')}`}
          size="small"
          accept={props.accept}
          onFile={read}
        >
          {t('form.file.choose')}
        </FileButton>
        <span>{fileName || t('form.file.drop')}</span>
      </div>
    </FieldFrame>
  )
}
