import { API, type Checker, type Symbol, SymbolFlags } from 'typescript/sync'
import { describeType } from './describe-type.ts'
import type { Shape } from './shape.ts'

/** For each file, the shapes of its exports as the compiler sees them, but for those in `skipped`. */
export function describeExports(
  files: readonly string[],
  tsconfig: string,
  skipped: ReadonlySet<string> = new Set(),
): Map<string, Shape>[] {
  const api = new API()
  try {
    const program = api.createProgram(files, api.parseConfigFile(tsconfig).options)
    const { checker } = program.getProject()
    return files.map((file) => {
      const module = checker.getSymbolOfSourceFile(file)
      const exported = module ? checker.getExportsOfModule(module) : []
      const wanted = exported.filter(({ name }) => !skipped.has(name))
      return new Map(wanted.flatMap((symbol) => entriesOf(checker, symbol)))
    })
  } finally {
    api.close()
  }
}

function entriesOf(checker: Checker, exported: Symbol): [string, Shape][] {
  const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported
  const entries: [string, Shape][] = []
  if (symbol.flags & SymbolFlags.Value) {
    const type = checker.getTypeOfSymbol(symbol)
    // A constant's value, such as a limit or a message, is not part of its promise.
    const widened = type.isLiteralType() ? checker.getBaseTypeOfLiteralType(type) : type
    entries.push([exported.name, describeType(checker, widened)])
  }
  if (symbol.flags & SymbolFlags.Type) {
    entries.push([
      `type ${exported.name}`,
      describeType(checker, checker.getDeclaredTypeOfSymbol(symbol)),
    ])
  }
  return entries
}
