import { css } from 'goober'
import type { ReactNode } from 'react'
import { CopyButton } from './copy.tsx'

const block = css`
  display: flex;
  justify-content: space-between;
  gap: 12px;
  padding: 12px 12px 12px 16px;
  border: 1px solid var(--stroke-default);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  overflow-wrap: anywhere;
  code { white-space: pre-wrap; }
`

/** A secret, link or command to take away. `label` names its copy button. */
export function CopyBlock({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <div className={block}>
      <code>{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  )
}
