import { type Field, limitsText, type Shape } from './shape.ts'

const WIDTH = 120
const INDENT = '  '

/** What to write in a shape's place, if it is spelled out elsewhere. */
export type Abbreviate = (shape: Shape) => string | undefined

/** A shape on one line, much as TypeScript would write it. */
export function printLine(shape: Shape, abbreviate: Abbreviate = () => undefined): string {
  return printer(abbreviate, Infinity).spell(shape, '', 0)
}

/** `<name> = <shape>`, over as many lines as it needs. */
export function printEntry(
  name: string,
  shape: Shape,
  abbreviate: Abbreviate,
  isDefinition: boolean,
): string {
  const { print, spell } = printer(abbreviate, WIDTH)
  return `${name} = ${(isDefinition ? spell : print)(shape, '', name.length + 3)}`
}

/** `column` is where the shape starts, on a line that has `indent`. */
type Print = (shape: Shape, indent: string, column: number) => string

function printer(abbreviate: Abbreviate, width: number): { print: Print; spell: Print } {
  const print: Print = (shape, indent, column) => abbreviate(shape) ?? spell(shape, indent, column)

  const spell: Print = (shape, indent, column) => {
    if (width < Infinity) {
      const line = printLine(shape, abbreviate)
      if (column + line.length <= width) return line
    }
    const inner = indent + INDENT
    const field = ({ name, optional, shape }: Field, at: string): string => {
      const head = `${/^[\w$]+$/.test(name) ? name : JSON.stringify(name)}${optional ? '?' : ''}: `
      return head + print(shape, at, at.length + head.length)
    }
    switch (shape.kind) {
      case 'named': {
        const args = shape.args.map((arg) => print(arg, indent, column + shape.name.length))
        return `${shape.name}${args.length > 0 ? `<${args.join(', ')}>` : ''}${limitsText(shape.limits)}`
      }
      case 'union': {
        const members = shape.members.map((member) => {
          const text = print(member, inner, inner.length + 2)
          return member.kind === 'callable' ? `(${text})` : text
        })
        return fill(members, ' |', inner, column)
      }
      case 'fields': {
        if (shape.fields.length === 0) return '{}'
        const fields = shape.fields.map((each) => field(each, inner))
        if (width === Infinity) return `{ ${fields.join(', ')} }`
        return `{\n${inner}${fill(fields, ',', inner, inner.length)}\n${indent}}`
      }
      case 'callable': {
        const list = (fields: Field[]): string =>
          fields.map((each) => field(each, indent)).join(', ')
        const head = `${shape.bounds.length > 0 ? `<${list(shape.bounds)}>` : ''}(${list(shape.parameters)}) => `
        const returns = print(shape.returns, indent, endOf(head, column))
        return head + (shape.returns.kind === 'union' ? `(${returns})` : returns)
      }
    }
  }

  /** Joins parts as words are set in a paragraph. */
  function fill(parts: string[], separator: string, indent: string, column: number): string {
    return parts.reduce((text, part) => {
      const fits = !part.includes('\n') && endOf(text, column) + part.length + 3 <= width
      return `${text}${separator}${fits ? ' ' : `\n${indent}`}${part}`
    })
  }

  return { print, spell }
}

function endOf(text: string, column: number): number {
  const lastBreak = text.lastIndexOf('\n')
  return lastBreak < 0 ? column + text.length : text.length - lastBreak - 1
}
