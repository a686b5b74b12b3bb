import { Html } from '../html.ts'

/** The page's `color-scheme` picks between each pair of colours. */
export const DOCS_STYLES = new Html(`
:root {
  --page: light-dark(#faf9f6, #0b141d);
  --raised: light-dark(#f0eee7, #142230);
  --line: light-dark(#dedbd2, #243647);
  --text: light-dark(#0e2233, #dde6ec);
  --muted: light-dark(#566573, #91a3b2);
  --accent: light-dark(#09666b, #63dacf);
}
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--text); font: 16px/1.6 system-ui, sans-serif }
a { color: var(--accent); text-underline-offset: 3px }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
header { display: flex; gap: 16px; justify-content: space-between; padding: 14px 24px; border-bottom: 1px solid var(--line) }
.columns { display: grid; grid-template-columns: 220px minmax(0, 860px); gap: 40px; justify-content: center; padding: 32px 24px 80px }
header .home { color: inherit; font-weight: 600; text-decoration: none }
.manual { position: sticky; top: 24px; max-height: calc(100vh - 48px); margin: -4px; padding: 4px; overflow-y: auto }
.manual summary { padding: 6px 10px; font-size: 14px; font-weight: 600; cursor: pointer }
.manual details a { margin-left: 14px; padding-block: 4px }
nav ul { margin: 0; padding: 0; list-style: none; font-size: 14px }
nav a { display: block; padding: 6px 10px; border-radius: 4px; color: var(--muted); text-decoration: none }
nav a:hover, nav a[aria-current] { background: var(--raised); color: var(--text) }
main { overflow-wrap: break-word }
h1, h2, h3 { font-weight: 600; line-height: 1.25 }
h1 { margin-top: 0; font-size: 32px }
h2 { margin-top: 44px; font-size: 22px }
.contents { margin: 0; padding: 0; list-style: none }
.contents li { display: grid; grid-template-columns: 240px 1fr; gap: 0 16px; padding: 6px 0; border-top: 1px solid var(--line) }
.contents span { color: var(--muted) }
.onward { margin-top: 44px; padding-top: 16px; border-top: 1px solid var(--line); text-align: right }
img { max-width: 100% }
code { padding: 1px 4px; border-radius: 3px; background: var(--raised); font: 0.875em ui-monospace, monospace }
pre { padding: 14px 16px; border-radius: 6px; background: var(--raised); overflow-x: auto; line-height: 1.4 }
pre code { padding: 0 }
.scrolls { margin: 16px 0; overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: 14px }
caption { padding: 4px 12px; font-weight: 600; text-align: left }
th, td { padding: 8px 12px; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
th { color: var(--muted); font-weight: 500 }
@media (max-width: 760px) {
  .columns { grid-template-columns: minmax(0, 1fr); gap: 24px; padding: 16px 16px 48px }
  header { padding: 14px 16px }
  nav ul { display: flex; flex-wrap: wrap }
  nav:has(.manual) { order: 1 }
  .manual { position: static; max-height: none }
  .contents li { grid-template-columns: 1fr }
}
`)
