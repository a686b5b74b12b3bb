import type { FormEventHandler, ReactNode } from 'react'
import { useOverlays } from './overlay-loader.ts'

export interface ModalProps {
  open: boolean
  onClose: () => void
  title: string
  children?: ReactNode
}

export interface DialogProps extends ModalProps {
  description?: ReactNode
  actions?: ReactNode
  /** Makes the dialog a form, which Enter or a submit button among the actions sends. */
  onSubmit?: FormEventHandler
  role?: 'dialog' | 'alertdialog'
}

export function Dialog(props: DialogProps): ReactNode {
  const overlays = useOverlays(props.open, props.onClose)
  return overlays && <overlays.DialogWindow {...props} />
}

export interface SheetProps extends ModalProps {
  side?: 'left' | 'right'
  width?: number | string
  /** Appears without sliding in. */
  instant?: boolean
}

/** A bare modal column at the screen's edge. `title` is its accessible name. */
export function Sheet(props: SheetProps): ReactNode {
  const overlays = useOverlays(props.open, props.onClose)
  return overlays && <overlays.SheetWindow {...props} />
}

/** A bare modal box near the top of the screen, for a search. `title` is its accessible name. */
export function Spotlight(props: ModalProps): ReactNode {
  const overlays = useOverlays(props.open, props.onClose)
  return overlays && <overlays.SpotlightWindow {...props} />
}
