import { checkSvg, LARGEST_SVG_FILE_KIB, svgTextProblem } from '@berth/contracts'
import { errorMessage, useApiMutation } from '@berth/sdk'
import {
  decodeText,
  FieldFrame,
  FileButton,
  formatBytes,
  translateMessage,
  useField,
} from '@berth/ui'
import { controlClass } from '@berth/ui/core'
import { css } from 'goober'
import { type ReactNode, type SyntheticEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Preview } from './preview.tsx'
import type { SettingField } from './resettable.tsx'

const LARGEST_FILE_BYTES = LARGEST_SVG_FILE_KIB * 1024

const zone = css`
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  border-radius: var(--radius);
  &[data-dragging='true'] { outline: 2px dashed var(--solid-accent); outline-offset: 4px; }
  & > div:last-child { display: flex; flex-wrap: wrap; gap: 8px; }
  & textarea { flex: 1 1 220px; border-style: dashed; resize: none; }
`

/** An SVG that is chosen, dropped or pasted. The API checks it before it becomes the value. */
export function SvgField({
  image,
  ...props
}: SettingField & { image: 'logo' | 'favicon' }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'settings.svg' })
  const { form, name } = props
  const field = useField(props)
  const check = useApiMutation(checkSvg)
  const [dragging, setDragging] = useState(false)

  function refuse(message: string): void {
    form.setError(name, { message })
  }

  function takeMarkup(svg: string): void {
    const problem = svgTextProblem(svg)
    if (problem) return refuse(translateMessage(problem))
    check.mutate(
      { body: { svg } },
      {
        onSuccess: ({ data }) => field.setValue(data.svg),
        onError: (error) => refuse(error.fieldErrors.svg?.[0] ?? errorMessage(error)),
      },
    )
  }

  async function takeFile(file: File): Promise<void> {
    if (file.size > LARGEST_FILE_BYTES) {
      return refuse(t('tooLarge', { name: file.name, limit: formatBytes(LARGEST_FILE_BYTES) }))
    }
    const markup = await file.arrayBuffer().then(decodeText, () => null)
    return markup === null ? refuse(t('unreadable', { name: file.name })) : takeMarkup(markup)
  }

  function takeTransfer(event: SyntheticEvent, data: DataTransfer): void {
    event.preventDefault()
    setDragging(false)
    const [file] = data.files
    // Beside the markup, a drawing program may copy a bitmap of the same artwork.
    const text = data.getData('text/plain')
    if (file && !text.includes('<svg')) void takeFile(file)
    else takeMarkup(text)
  }

  return (
    <FieldFrame field={field}>
      <div
        className={zone}
        data-dragging={dragging}
        onDragOver={(event) => {
          event.preventDefault()
          setDragging(true)
        }}
        onDragLeave={() => setDragging(false)}
        onDrop={(event) => takeTransfer(event, event.dataTransfer)}
      >
        <Preview
          image={image}
          svg={form.watch(name) ?? ''}
          name={form.watch('settings.app_name') ?? ''}
        />
        <div>
          <textarea
            {...field.control}
            className={controlClass}
            rows={1}
            value=""
            placeholder={t('paste')}
            onChange={({ target }) => takeMarkup(target.value)}
            onPaste={(event) => takeTransfer(event, event.clipboardData)}
          />
          <FileButton accept=".svg,image/svg+xml" pending={check.isPending} onFile={takeFile}>
            {t(`choose.${image}`)}
          </FileButton>
        </div>
      </div>
    </FieldFrame>
  )
}
