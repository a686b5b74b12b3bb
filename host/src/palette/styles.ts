import { css } from 'goober'

export const searchRow = css`
  display: flex;
  flex: none;
  align-items: center;
  gap: 10px;
  padding: 0 8px 0 16px;
  border-bottom: 1px solid var(--stroke-default);
  color: var(--content-muted);
  input {
    flex: 1;
    min-width: 0;
    height: 52px;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    color: var(--content-strong);
    font-size: 16px;
  }
`

export const results = css`
  padding: 0 8px 8px;
  outline-offset: -2px;
  overflow-y: auto;
  scroll-padding-block: 36px 8px;
  &:empty { display: none; }
  [role='presentation'] {
    padding: 12px 8px 6px;
    color: var(--content-muted);
    font: 11px/16px var(--font-mono);
    letter-spacing: 0.06em;
    text-transform: uppercase;
  }
`

export const option = css`
  display: flex;
  align-items: center;
  gap: 10px;
  width: 100%;
  padding: 8px;
  border-radius: var(--radius-small);
  color: var(--content-strong);
  svg { flex: none; color: var(--content-muted); }
  small { flex: 1 1 25%; color: var(--content-muted); font-size: 12px; text-align: right; }
  &[aria-selected='true'] { background: var(--surface-hover); }
  @media (pointer: coarse) { padding-block: 12px; }
  @media (forced-colors: active) { &[aria-selected='true'] { outline: 1px solid; } }
`

export const notice = css`
  flex: none;
  padding: 20px 16px;
  color: var(--content-muted);
  text-align: center;
  overflow-wrap: anywhere;
  &:empty { padding: 0; }
`
