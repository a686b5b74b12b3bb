import { Button, type ButtonProps } from '@berth/ui/core'
import { FileUp } from 'lucide'
import { type ChangeEvent, type ReactNode, useRef } from 'react'

interface Props extends Omit<ButtonProps, 'icon' | 'onClick'> {
  /** As the input's attribute. */
  accept?: string | undefined
  onFile: (file: File) => unknown
}

/** Opens the browser's file chooser. */
export function FileButton({ accept, onFile, ...button }: Props): ReactNode {
  const chooser = useRef<HTMLInputElement>(null)

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    const [file] = target.files ?? []
    // Or choosing the same file again, after mending it, would go unnoticed.
    target.value = ''
    if (file) onFile(file)
  }

  return (
    <>
      <Button {...button} icon={FileUp} onClick={() => chooser.current?.click()} />
      <input ref={chooser} type="file" accept={accept} hidden onChange={choose} />
    </>
  )
}
