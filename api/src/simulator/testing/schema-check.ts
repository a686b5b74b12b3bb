/** Holds a request against Proxmox's own API schema. It shares no code with the driver. */
import type { ApiRequest } from '../router.ts'
import { NAMED_FORMATS } from './named-formats.ts'
import { readReference } from './reference.ts'

interface Property {
  type?: string
  optional?: number | string
  minimum?: number | string
  maximum?: number | string
  minLength?: number
  maxLength?: number
  enum?: string[]
  pattern?: string
  format?: string | Properties
  requires?: string
  default_key?: number
  alias?: string
  keyAlias?: string
}
type Properties = Record<string, Property>
type Schema = Record<string, { parameters: { properties?: Properties } }>

const SPELLINGS: Record<string, RegExp> = {
  string: /^/,
  boolean: /^[01]$/,
  integer: /^[+-]?\d+$/,
  number: /^[+-]?\d+(\.\d+)?$/,
}

/** Proxmox has these, but the reference files are trimmed and leave them out. */
const UNLISTED: Schema = {
  'GET /nodes/{node}/certificates/info': {
    parameters: { properties: { node: { type: 'string', format: 'pve-node' } } },
  },
}

const schemas = new Map<number, Schema>()
const patterns = new Map<string, RegExp>()

/** Everything that is wrong with the request; empty when the schema accepts it. */
export function schemaViolations(version: 8 | 9, { method, path, parameters }: ApiRequest) {
  const schema = schemas.get(version) ?? {
    ...UNLISTED,
    ...readReference(`api-schema-${version}.json`),
  }
  schemas.set(version, schema)
  const line = `${method} ${path}`
  const found = findEndpoint(schema, line)
  const violations = found
    ? checkObject(found.properties, { ...parameters, ...found.inPath })
    : ['no such route']
  return violations.map((violation) => `${line} on version ${version}: ${violation}`)
}

function findEndpoint(schema: Schema, line: string) {
  const matches = Object.entries(schema).flatMap(([template, endpoint]) => {
    const match = patternOf(template).exec(line)
    if (!match) return []
    const inPath = Object.entries(match.groups ?? {}).map(([name, value]) => [
      name,
      decodeURIComponent(value),
    ])
    return [
      { properties: endpoint.parameters.properties ?? {}, inPath: Object.fromEntries(inPath) },
    ]
  })
  // A literal segment wins over a parameter.
  return matches.sort((a, b) => Object.keys(a.inPath).length - Object.keys(b.inPath).length)[0]
}

function patternOf(template: string) {
  const pattern =
    patterns.get(template) ?? new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`)
  patterns.set(template, pattern)
  return pattern
}

function checkObject(properties: Properties, given: Record<string, string>): string[] {
  const missing = Object.entries(properties)
    .filter(([name, { optional, alias }]) => !Number(optional) && !alias && !(name in given))
    .map(([name]) => `${name} is missing`)
  const wrong = Object.entries(given).flatMap(([name, value]) => {
    const property = properties[name] ?? properties[name.replace(/\d+$/, '[n]')]
    if (!property) return [`${name} is unknown`]
    if (property.requires && !(property.requires in given)) {
      return [`${name} requires ${property.requires}`]
    }
    return checkValue(property, value).map((problem) => `${name}: ${problem}`)
  })
  return [...missing, ...wrong]
}

function checkValue(property: Property, value: string): string[] {
  const { type = 'string', minimum, maximum, minLength, maxLength, pattern, format } = property
  if (!SPELLINGS[type]?.test(value)) return [`is not of type ${type}`]
  if (Number(value) < Number(minimum)) return [`is below ${minimum}`]
  if (Number(value) > Number(maximum)) return [`is above ${maximum}`]
  if (value.length < Number(minLength)) return [`is shorter than ${minLength}`]
  if (value.length > Number(maxLength)) return [`is longer than ${maxLength}`]
  if (property.enum && !property.enum.includes(value)) return ['is not in the enumeration']
  if (pattern && !fromPerl(pattern).test(value)) return ['does not match the pattern']
  if (format === undefined) return []
  if (typeof format === 'object') return checkPropertyString(format, value)
  const isValid = NAMED_FORMATS[format]
  if (!isValid) return [`has the format ${format}, which NAMED_FORMATS has yet to learn`]
  return isValid(value) ? [] : [`is not a valid ${format}`]
}

function checkPropertyString(format: Properties, text: string): string[] {
  const defaultKey = Object.keys(format).find((key) => format[key]?.default_key) ?? '(no key)'
  const pairs = text.split(',').flatMap((part): [string, string][] => {
    const [, key = defaultKey, value = ''] = /^(?:([^=]+)=)?(.*)$/s.exec(part) ?? []
    const { alias = key, keyAlias } = format[key] ?? {}
    const pair: [string, string] = [alias, value]
    return keyAlias ? [pair, [keyAlias, key]] : [pair]
  })
  const given = Object.fromEntries(pairs)
  return Object.keys(given).length < pairs.length ? ['repeats a key'] : checkObject(format, given)
}

/** Proxmox anchors its patterns, and Perl writes a nested one as `(?^:…)` or `(?^i:…)`. */
function fromPerl(pattern: string) {
  const flags = pattern.includes('(?^i:') ? 'i' : ''
  return new RegExp(`^(?:${pattern.replace(/\(\?\^i?:/g, '(?:')})$`, flags)
}
