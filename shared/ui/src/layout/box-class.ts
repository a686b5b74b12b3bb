import { css } from 'goober'

/** The raised box of a card, a table or a form. */
export const boxClass = css`
  border: 1px solid var(--stroke-default);
  border-radius: var(--radius-large);
  background: var(--surface-raised);
  box-shadow: var(--shadow-raised);
`
