import { Dialog } from '@ark-ui/react/dialog'
import { Portal } from '@ark-ui/react/portal'
import { css, keyframes } from 'goober'
import type { ReactNode } from 'react'
import { fadeIn } from '../classes.ts'
import type { DialogProps, ModalProps, SheetProps } from '../dialog.tsx'
import { useOpenAfterMount } from './popup.ts'

const backdrop = css`
  position: fixed;
  inset: 0;
  z-index: var(--layer-overlay);
  background: light-dark(#0e223359, #02060a99);
  &[data-state='open'] { animation: ${fadeIn} 500ms cubic-bezier(0.16, 1, 0.3, 1); }
  &[data-state='closed'] { animation: ${keyframes`to { opacity: 0; }`} 200ms forwards; }
`

const positioner = css`
  position: fixed;
  inset: 0;
  z-index: var(--layer-overlay);
  display: flex;
  & > * {
    border: 1px solid var(--stroke-default);
    outline: 0;
    background: var(--surface-raised);
    box-shadow: var(--shadow-overlay);
  }
  & > [data-state='open']:not([data-instant]) {
    animation: ${keyframes`from { opacity: 0; translate: var(--away); }`} 300ms cubic-bezier(0.16, 1, 0.3, 1);
  }
  & > [data-state='closed'] {
    animation: ${keyframes`to { opacity: 0; translate: var(--away); }`} 200ms ease-in forwards;
  }
`

function Modal({
  open,
  onClose,
  role,
  children,
}: ModalProps & Pick<DialogProps, 'role'>): ReactNode {
  return (
    <Dialog.Root
      open={useOpenAfterMount(open)}
      onOpenChange={(change) => !change.open && onClose()}
      role={role ?? 'dialog'}
      // Ark dismisses a layer with the one beneath it, even a menu that merely opened it.
      onRequestDismiss={(event) => event.preventDefault()}
      lazyMount
      unmountOnExit
    >
      <Portal>
        <Dialog.Backdrop className={backdrop} />
        <Dialog.Positioner className={positioner}>{children}</Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  )
}

const dialog = css`
  --away: 0 12px;
  width: min(512px, 100vw - 24px);
  max-height: calc(100dvh - 24px);
  margin: auto;
  border-radius: var(--radius-large);
  overflow: auto;
  overflow-wrap: anywhere;
  header { display: grid; gap: 6px; padding: 22px 24px 20px; }
  h2 { font-size: 18px; line-height: 24px; letter-spacing: -0.01em; }
  footer {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
    padding: 14px 24px;
    border-top: 1px solid var(--stroke-default);
    background: var(--surface-sunken);
  }
`

const body = css`
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 16px;
  max-height: 60vh;
  margin-top: -4px;
  padding: 4px 24px 24px;
  overflow-y: auto;
  &:empty { display: none; }
`

export function DialogWindow(props: DialogProps): ReactNode {
  const { title, description, actions, onSubmit, children } = props
  const content = (
    <>
      <header>
        <Dialog.Title>{title}</Dialog.Title>
        {description && <Dialog.Description>{description}</Dialog.Description>}
      </header>
      <div className={body}>{children}</div>
      {actions && <footer>{actions}</footer>}
    </>
  )
  return (
    <Modal {...props}>
      <Dialog.Content className={dialog}>
        {onSubmit ? (
          <form noValidate onSubmit={onSubmit}>
            {content}
          </form>
        ) : (
          content
        )}
      </Dialog.Content>
    </Modal>
  )
}

const sheet = css`
  display: flex;
  flex-direction: column;
  max-width: 100vw;
  border-block: 0;
  &[data-side='left'] { --away: -40px 0; border-left: 0; }
  &[data-side='right'] { --away: 40px 0; margin-left: auto; border-right: 0; }
`

export function SheetWindow(props: SheetProps): ReactNode {
  const { title, side = 'right', width = 512, instant, children } = props
  return (
    <Modal {...props}>
      <Dialog.Content
        className={sheet}
        style={{ width }}
        aria-label={title}
        data-side={side}
        data-instant={instant ? '' : undefined}
      >
        {children}
      </Dialog.Content>
    </Modal>
  )
}

const spotlight = css`
  --away: 0 -8px;
  display: flex;
  flex-direction: column;
  width: min(620px, 100vw - 24px);
  max-height: min(480px, 80dvh);
  margin: 12dvh auto auto;
  border-radius: var(--radius-large);
  overflow: hidden;
  @media (max-width: 767px) { margin-top: 12px; }
`

export function SpotlightWindow(props: ModalProps): ReactNode {
  return (
    <Modal {...props}>
      <Dialog.Content className={spotlight} aria-label={props.title}>
        {props.children}
      </Dialog.Content>
    </Modal>
  )
}
