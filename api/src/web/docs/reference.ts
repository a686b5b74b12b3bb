import { type Html, markup } from '../html.ts'
import { fieldsOf, formsOf, type JsonSchema } from '../json-schema.ts'
import type { Content, OpenApiDocument, Operation } from '../openapi.ts'
import { slugOf } from './manual.ts'

interface Route {
  method: string
  path: string
  operation: Operation
}

interface Row {
  name: string
  required: boolean
  schema: JsonSchema
}

export function renderReference({ info, paths }: OpenApiDocument): Html {
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, operation })),
  )
  const groups = [...new Set(routes.map(({ operation }) => operation.tags[0]))].toSorted()
  const sections = groups.map(
    (group) => markup`<h2 id="${slugOf(group)}">${group}</h2>
${routes.filter(({ operation }) => operation.tags[0] === group).map(renderRoute)}`,
  )
  return markup`<h1>API reference</h1>
<p>${info.description}</p>
<p>Version ${info.version}. For tools: <a href="/api/openapi.json">the OpenAPI 3.1 document</a>.</p>
<ul class="contents">${groups.map((group) => markup`<li><a href="#${slugOf(group)}">${group}</a></li>`)}</ul>
${sections}`
}

function renderRoute({ method, path, operation }: Route): Html {
  const { operationId, summary, description, parameters, requestBody, responses } = operation
  const statuses = Object.entries(responses)
    .filter(([status]) => status !== 'default')
    .map(([status, response]) => `${status} ${response.description}`)
  return markup`<details id="${operationId}">
<summary><b>${method.toUpperCase()}</b> <code>${path}</code> <span>${summary}</span></summary>
<p>${description} Replies: ${statuses.join(', ')}.</p>
${table('Parameters', parameters)}
${formsIn(requestBody?.content).map((rows, index) => table(index === 0 ? 'Body' : 'Or this body', rows))}
${formsIn(responses[200]?.content).map((rows) => table('Reply', rows))}
</details>
`
}

function table(caption: string, rows: readonly Row[]): Html | false {
  const cells = rows.map(
    ({ name, required, schema }) =>
      markup`<tr><td><code>${name}</code></td><td>${describe(schema)}</td><td>${required ? 'yes' : 'no'}</td></tr>`,
  )
  return (
    rows.length > 0 &&
    markup`<div class="scrolls" tabindex="0"><table><caption>${caption}</caption>
<thead><tr><th>Name</th><th>Type</th><th>Required</th></tr></thead><tbody>${cells}</tbody></table></div>`
  )
}

function formsIn(content: Content | undefined): Row[][] {
  const schema = content?.['application/json']?.schema
  return schema ? formsOf(schema).map((form) => rowsOf(form, '')) : []
}

/** Nested fields get dotted names, as in the API's errors. */
function rowsOf(schema: JsonSchema, path: string): Row[] {
  const own = fieldsOf(schema).flatMap((field) => {
    const name = path === '' ? field.name : `${path}.${field.name}`
    return [{ ...field, name }, ...rowsOf(field.schema, name)]
  })
  return [
    ...own,
    ...schemasIn(schema.anyOf).flatMap((option) => rowsOf(option, path)),
    ...schemasIn(schema.items).flatMap((item) => rowsOf(item, `${path}[]`)),
  ]
}

function describe(schema: JsonSchema): string {
  if (schema.anyOf) return schemasIn(schema.anyOf).map(describe).join(' or ')
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(', ')
  if (schema.type === 'array') return `list of ${schemasIn(schema.items).map(describe).join(', ')}`
  const type = String(schema.format ?? schema.type ?? 'any')
  return schema.maxLength === undefined ? type : `${type} (up to ${schema.maxLength} characters)`
}

function schemasIn(value: JsonSchema['items']): JsonSchema[] {
  return [value].flat().filter((schema) => typeof schema === 'object')
}
