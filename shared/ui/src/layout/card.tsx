import { cx } from '@berth/ui/core'
import { css } from 'goober'
import { type ReactNode, useId } from 'react'
import { boxClass } from './box-class.ts'

const section = css`
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 14px;
  & > header { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
  & > header > div:first-child { flex: 1 1 160px; overflow-wrap: anywhere; }
  & > header > div:first-child:has(p) { flex-basis: 240px; }
  & > header p { margin-top: 2px; color: var(--content-muted); }
`

const card = css`
  padding: 18px 20px;
`

export interface SectionProps {
  title?: ReactNode
  description?: ReactNode
  actions?: ReactNode
  className?: string | undefined
  children?: ReactNode
}

export function Section({ title, description, actions, ...props }: SectionProps): ReactNode {
  const id = useId()
  return (
    <section className={cx(section, props.className)} aria-labelledby={title ? id : undefined}>
      {(title || actions) && (
        <header>
          <div>
            {title && <h2 id={id}>{title}</h2>}
            {description && <p>{description}</p>}
          </div>
          {actions}
        </header>
      )}
      {props.children}
    </section>
  )
}

/** A section in a box. */
export function Card(props: SectionProps): ReactNode {
  return <Section {...props} className={cx(boxClass, card, props.className)} />
}
