import { css } from 'goober'

/**
 * A checkbox, radio button or switch, beside its label. Its columns outrank those of `fieldClass`,
 * which may load before or after it.
 */
export const choiceClass = css`
  display: grid;
  &:is(div, label) { grid-template-columns: auto minmax(0, 1fr); gap: 2px 10px; }
  & > :not(input) { grid-column: 2; justify-self: start; }
  label, input { cursor: pointer; }
  input {
    display: grid;
    width: 16px;
    height: 16px;
    margin-top: 2px;
    border: 1px solid var(--stroke-strong);
    border-radius: var(--radius-small);
    appearance: none;
    background: var(--surface-raised);
    forced-color-adjust: none;
  }
  input:checked { border-color: var(--solid-accent); background: var(--solid-accent); }
  input[type='radio'] { border-radius: 50%; }
  input[type='radio']:checked { border-width: 5px; background: var(--on-solid-accent); }
  [type='checkbox']:not([role]):checked::after {
    content: '';
    margin: 1px 4px 3px;
    border: solid var(--on-solid-accent);
    border-width: 0 2px 2px 0;
    rotate: 45deg;
  }
  input[role='switch'] {
    width: 32px;
    height: 18px;
    margin-top: 1px;
    border: 0;
    border-radius: 9px;
    background: radial-gradient(circle, var(--surface-raised) 6.5px, #0000 7px) 0 / 18px no-repeat;
    background-color: var(--stroke-strong);
    transition: background 120ms;
  }
  input[role='switch']:checked { background-color: var(--solid-accent); background-position: 100%; }
  input:disabled { opacity: 0.5; cursor: not-allowed; }
`
