import { Button, type ButtonProps } from '@berth/ui/core'
import { FileUp } from 'lucide'
import { type ChangeEvent, type ReactNode, useRef } from 'react'

interface Props extends Omit<ButtonProps, 'icon' | 'onClick'> {
  /** As the input's attribute. */
  accept?: string | undefined
  /** Gets the one file that is chosen. */
  onFile?: (file: File) => unknown
  /** In its place, to allow several. */
  onFiles?: (files: File[]) => unknown
}

/** Opens the browser's file chooser. */
export function FileButton({ accept, onFile, onFiles, ...button }: Props): ReactNode {
  const chooser = useRef<HTMLInputElement>(null)

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    const files = [...(target.files ?? [])]
    // Or choosing the same file again, after mending it, would go unnoticed.
    target.value = ''
    if (files[0]) onFile?.(files[0])
    onFiles?.(files)
  }

  return (
    <>
      <Button {...button} icon={FileUp} onClick={() => chooser.current?.click()} />
      <input
        ref={chooser}
        type="file"
        accept={accept}
        multiple={!!onFiles}
        hidden
        onChange={choose}
      />
    </>
  )
}
