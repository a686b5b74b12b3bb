import { css } from 'goober'
import type { ReactNode } from 'react'
import { CopyButton } from './copy.tsx'

// Long lines wrap with a hanging indent, so that nothing is run that had scrolled out of sight.
const block = css`
  display: flex;
  align-items: start;
  gap: 8px;
  padding: 10px 8px 10px 12px;
  border: 1px solid var(--stroke-default);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  pre { display: grid; flex: 1; gap: 4px; min-width: 0; margin: 0; }
  code {
    padding-left: 2ch;
    color: var(--content-strong);
    font: 12px/20px var(--font-mono);
    overflow-wrap: anywhere;
    text-indent: -2ch;
    white-space: pre-wrap;
  }
`

/** Shell commands, one a line, with a button that copies them all. `label` names the button. */
export function CommandBlock({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <div className={block}>
      <pre>
        {text.split('\n').map((line, index) => (
          <code key={index}>{line}</code>
        ))}
      </pre>
      <CopyButton text={text} label={label} />
    </div>
  )
}
