import type { Translation } from '../../translations.ts'
import { type Html, markup } from '../../web/html.ts'
import type { Letter } from './letter.ts'

export interface Letterhead {
  appName: string
  publicUrl: URL
  translation?: Translation
}

export function asText(letter: Letter, { appName, publicUrl }: Letterhead): string {
  const { paragraphs, facts = [], action, note } = letter
  const blocks = [
    ...paragraphs,
    facts.map(({ label, value }) => `${label}: ${value}`).join('\n'),
    action && `${action.label}:\n${publicUrl.origin}${action.path}`,
    note,
    `-- \n${appName}\n${publicUrl.origin}`,
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}

/** Tables and inline styles, which every mail program draws. It loads nothing from anywhere. */
export function asHtml(letter: Letter, { appName, publicUrl, translation }: Letterhead): string {
  const { subject, paragraphs, facts = [], action, note } = letter
  const sender = `Sent by ${appName} about your account at`
  return markup`<!doctype html>
<html lang="${translation?.tag ?? 'en'}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${subject}</title>
</head>
<body style="margin:0;padding:24px 12px;background:#faf9f6">
<table role="presentation" align="center" cellpadding="0" cellspacing="0" style="width:100%;max-width:560px;color:#2b3d4c;font:15px/23px -apple-system,'Segoe UI',Helvetica,Arial,sans-serif;word-break:break-word">
<tr><td style="padding:8px 4px 16px;color:#09666b;font-size:18px;font-weight:600">${appName}</td></tr>
<tr><td style="padding:28px 28px 12px;border:1px solid #dedbd2;border-radius:10px;background:#ffffff">
<h1 style="margin:0 0 16px;color:#0e2233;font-size:22px;font-weight:600;line-height:28px">${subject}</h1>
${paragraphs.map((paragraph) => markup`<p style="margin:0 0 16px">${paragraph}</p>\n`)}
${facts.length > 0 && factTable(facts)}
${action && button(action.label, publicUrl.origin + action.path)}
${note && markup`<p style="margin:0 0 16px;${SMALL_PRINT}">${note}</p>`}
</td></tr>
<tr><td style="padding:16px 4px;${SMALL_PRINT}">${translation?.translate(sender) ?? sender} <a href="${publicUrl.origin}" style="color:#566573">${publicUrl.host}</a>.</td></tr>
</table>
</body>
</html>
`.markup
}

const SMALL_PRINT = 'color:#566573;font-size:13px;line-height:19px'
const CELL = 'padding:9px 0;border-top:1px solid #eceae3;vertical-align:top'

function factTable(facts: NonNullable<Letter['facts']>): Html {
  const rows = facts.map(
    ({ label, value }) => markup`<tr>
<th scope="row" align="left" style="${CELL};width:96px;color:#566573;font-weight:400">${label}</th>
<td style="${CELL};color:#0e2233;font-family:ui-monospace,Menlo,Consolas,monospace;font-size:14px">${value}</td>
</tr>\n`,
  )
  return markup`<table cellpadding="0" cellspacing="0" style="width:100%;margin:0 0 8px;font-size:15px">${rows}</table>`
}

function button(label: string, url: string): Html {
  return markup`<p style="margin:20px 0"><a href="${url}" style="display:inline-block;padding:9px 18px;border-radius:6px;background:#09666b;color:#ffffff;font-weight:600;text-decoration:none">${label}</a></p>`
}
