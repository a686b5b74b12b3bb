import { Html } from '../../html.ts'

/** On top of the manual's. */
export const REFERENCE_STYLES = new Html(`
:root {
  --blue: light-dark(#1d56a8, #8dbcff);
  --amber: light-dark(#825200, #f0c070);
  --red: light-dark(#ab2a22, #ff9c92);
  --mono: ui-monospace, monospace;
  scroll-padding-top: 16px;
}
[hidden] { display: none !important }
.columns { grid-template-columns: 200px minmax(0, 1180px) }
nav { position: sticky; top: 0; align-self: start; max-height: 100vh; margin: -16px -4px; padding: 16px 4px; overflow-y: auto }
nav .topics { margin-top: 12px; padding-top: 12px; border-top: 1px solid var(--line) }
nav .topics a { padding-block: 3px }
main { min-height: 100vh; font-size: 15px }
h1 { margin-bottom: 8px }
h2 { margin: 40px 0 4px; font-size: 20px }
.lead, section > p { margin: 0 0 12px; color: var(--muted) }
dl { display: grid; grid-template-columns: 110px minmax(0, 760px); gap: 8px 16px; margin: 24px 0 12px; font-size: 14px }
dt { color: var(--muted) }
dd { margin: 0 }
.searching :is(section > p, .index > summary) { display: none }
.searching h2 { margin: 24px 0 8px }

form { position: relative; padding: 12px 0 }
input { width: 100%; height: 42px; padding: 0 130px 0 14px; border: 1px solid var(--muted); border-radius: 6px; background: none; color: inherit; font: inherit; appearance: none }
input::placeholder { color: var(--muted) }
input::-webkit-search-cancel-button, .searching kbd { display: none }
input:placeholder-shown { padding-right: 40px }
input:focus-visible { outline-offset: -1px }
kbd, form p { position: absolute; top: 22px; right: 14px; margin: 0; color: var(--muted); font: 13px/22px system-ui, sans-serif }
kbd { padding: 0 8px; border-radius: 4px; background: var(--raised) }

summary { cursor: pointer }
.entry { border-top: 1px solid var(--line) }
.entry > :is(summary, a) { display: grid; grid-template-columns: 58px minmax(0, 1fr) minmax(0, 1fr) 12px; gap: 2px 16px; align-items: baseline; padding: 9px 8px; color: inherit; text-decoration: none; outline-offset: -2px }
.entry > :is(summary, a):hover, .entry[open] > summary { background: var(--raised) }
.entry > summary::-webkit-details-marker { display: none }
.entry > summary::after { content: ''; grid-area: 1 / -2; align-self: center; width: 7px; height: 7px; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg }
.entry[open] > summary::after { rotate: 45deg }
.entry b { color: var(--amber); font: 600 12px var(--mono) }
.entry .get { color: var(--blue) }
.entry :is(.post, .event) { color: var(--accent) }
.entry .delete { color: var(--red) }
.path, .id, .type { color: var(--muted); font: 13px/1.5 var(--mono); overflow-wrap: anywhere }
.object > summary { grid-template-columns: 220px minmax(0, 1fr) 12px }
.object > :not(summary) { max-width: 860px; margin: 12px 8px 24px }
.about { color: var(--muted); font-size: 14px }
.index > summary { width: fit-content; padding: 4px 0; font-size: 14px }
.index ul { margin: 8px 0 0; padding: 0; list-style: none }

.halves { display: grid; grid-template-columns: minmax(0, 6fr) minmax(0, 5fr); gap: 0 32px; padding: 4px 8px 28px }
.examples { position: sticky; top: 0; align-self: start }
.id { display: block; width: fit-content; padding: 3px 0 }
table { margin-top: 16px; table-layout: fixed }
caption { padding: 4px 0 }
th, td { padding: 7px 0; border: solid var(--line); border-width: 1px 0 0; overflow-wrap: anywhere }
th { width: 40%; padding-right: 12px; color: var(--text); font: 600 13px/22px var(--mono) }
th span, .rules { color: var(--muted); font-weight: 400 }
th small { display: inline-block; color: var(--muted); font: 12px system-ui, sans-serif }
th .required { color: var(--amber) }
td p { margin: 2px 0 0 }
.rules { font-size: 13px }
.statuses th { width: 64px }
.form { margin-top: 8px; padding: 0 12px; border: 1px solid var(--line); border-radius: 6px }
.form > summary { padding: 8px 0; font-size: 14px }
.form strong { margin-right: 4px }
h3 { margin: 20px 0 0; font-size: 14px }
.form table { margin-top: 4px }
figure { margin: 16px 0 0; border: 1px solid var(--line); border-radius: 6px; background: var(--raised) }
figcaption { display: flex; align-items: center; justify-content: space-between; padding: 4px 4px 4px 14px; border-bottom: 1px solid var(--line); color: var(--muted); font-size: 13px }
button { height: 28px; padding: 0 10px; border: 0; border-radius: 4px; background: none; color: var(--accent); font: inherit; cursor: pointer }
button:hover { background: var(--page) }
pre { max-height: 480px; margin: 0; padding: 12px 14px; overflow: auto; font: 12.5px/1.55 var(--mono) }
.key { color: var(--blue) }
.text { color: var(--accent) }
.value { color: var(--amber) }

@media (max-width: 1100px) {
  .halves { grid-template-columns: minmax(0, 1fr) }
  .examples { position: static }
  .entry > :is(summary, a) { grid-template-columns: 50px minmax(0, 1fr) 12px; column-gap: 8px }
  .object > summary { grid-template-columns: minmax(0, 1fr) 12px }
  .path { grid-area: 2 / 2 }
  .about { grid-area: 2 / 1 }
}
@media (max-width: 760px) {
  .columns { grid-template-columns: minmax(0, 1fr) }
  nav { position: static; margin: 0; padding: 0 }
  nav .topics { flex-wrap: nowrap; padding-bottom: 8px; overflow-x: auto; white-space: nowrap }
  dl { grid-template-columns: minmax(0, 1fr); gap: 0 }
  dd { margin-bottom: 10px }
  input { font-size: 16px }
  kbd { display: none }
  .halves { padding-inline: 0 }
}
`)
