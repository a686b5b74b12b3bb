import { css } from 'goober'
import type { ReactNode } from 'react'
import { Grid, Stack } from '../layout/arrange.tsx'

// The heading sits beside its fields on a page, and above them in a side panel.
const section = css`
  display: flex;
  flex-wrap: wrap;
  gap: 16px 40px;
  &:not(:first-child) { margin-top: 8px; padding-top: 26px; border-top: 1px solid var(--stroke-default); }
  & > header { flex: 1 1 220px; }
  & > header p { margin-top: 4px; color: var(--content-muted); }
  & > div { flex: 3 1 400px; }
`

interface Props {
  title: string
  description?: ReactNode
  children: ReactNode
}

export function FormSection({ title, description, children }: Props): ReactNode {
  return (
    <section className={section}>
      <header>
        <h2>{title}</h2>
        {description && <p>{description}</p>}
      </header>
      <Stack gap={18}>{children}</Stack>
    </section>
  )
}

/** Fields side by side, while there is room. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return <Grid min={160}>{children}</Grid>
}
