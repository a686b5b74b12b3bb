import { isInterfaceDeclaration, isParameterDeclaration } from 'typescript/ast'
import {
  type Checker,
  ObjectFlags,
  type Signature,
  type Symbol,
  SymbolFlags,
  type Type,
  TypeFlags,
} from 'typescript/sync'
import { type Callable, type Field, membersOf, named, type Shape, union } from './shape.ts'

/** An object with more of a library's fields than this, as a button's props have, names their sources. */
const MOST_INHERITED_FIELDS = 30

/** Types from these are spelled out, since they only rearrange ours: `Pick`, `InferOutput`. */
const REARRANGERS = /\/valibot\/|\/lib\.es5\.d\.ts$/

export function describeType(checker: Checker, root: Type): Shape {
  const open = new Set<number>()

  function describe(type: Type): Shape {
    if (type.isErrorType()) throw new Error('A public type does not compile. Run `npm run types`.')
    const label = labelOf(type)
    // A type can hold itself only through a name.
    if (label !== undefined && open.has(type.id)) return named(label)
    open.add(type.id)
    const shape = libraryType(type) ?? ownType(type)
    open.delete(type.id)
    return shape.kind === 'fields' || shape.kind === 'union' ? { ...shape, label } : shape
  }

  function libraryType(type: Type): Shape | undefined {
    if (!(type.flags & (TypeFlags.Object | TypeFlags.UnionOrIntersection))) return undefined
    const schema = !type.isUnionType() && schemaOf(type)
    if (schema) return schema
    const alias = type.getAliasSymbol()
    if (alias && isLibrary(alias) && !REARRANGERS.test(fileOf(alias))) {
      return named(alias.name, ...type.getAliasTypeArguments().map(describe))
    }
    if (type.isTupleType()) {
      const items = checker.getTypeArguments(type)
      return items.every((item) => item.isLiteralType())
        ? named('ReadonlyArray', union(items.map(describe)))
        : named('Tuple', ...items.map(describe))
    }
    const symbol = type.getSymbol()
    if (!symbol || !type.isObjectType() || !isLibrary(symbol)) return undefined
    if (!(type.objectFlags & (ObjectFlags.ClassOrInterface | ObjectFlags.Reference)))
      return undefined
    const args = type.isTypeReference() ? checker.getTypeArguments(type) : []
    return named(symbol.name, ...args.map(describe))
  }

  /** A valibot schema counts as what it takes and what it gives. */
  function schemaOf(type: Type): Shape | undefined {
    const types = checker.getTypeOfPropertyOfType(type, '~types')?.getNonNullableType()
    if (!types) return undefined
    const sides = ['input', 'output'].flatMap(
      (side) => checker.getTypeOfPropertyOfType(types, side) ?? [],
    )
    return named('Schema', ...sides.map(describe))
  }

  function ownType(type: Type): Shape {
    if (type.isUnionType()) return unionOf(type.getTypes(), type.getOrigin())
    if (type.isTypeParameter()) return named(`$${type.getSymbol()?.name}`)
    if (type.flags & TypeFlags.TemplateLiteral) return named('string')
    if (type.isLiteralType() || type.isIntrinsicType()) return named(checker.typeToString(type))
    if (type.isSubstitutionType()) return describe(type.getBaseType())
    if (type.isIntersectionType() && !type.getTypes().every((part) => part.isObjectType())) {
      return named('Intersection', ...type.getTypes().map(describe))
    }
    if (type.isObjectType() || type.isIntersectionType()) {
      const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()]
      if (signatures.length > 0) return union(signatures.map(callable))
      return { kind: 'fields', fields: [...fieldsOf(type), ...indexesOf(type)] }
    }
    // It depends on a type parameter, as `ReplyOf<E>` does, so it has no shape yet.
    return named(type.getAliasSymbol()?.name ?? 'computed')
  }

  /** The origin of `ReactNode | undefined` still has `ReactNode` in one piece. */
  function unionOf(members: readonly Type[], origin: Type | undefined): Shape {
    return union((origin?.isUnionType() ? origin.getTypes() : members).map(describe))
  }

  function fieldsOf(type: Type): Field[] {
    const properties = type.getProperties()
    const inherited = properties.filter(
      (each) => isLibrary(each) && !/\/valibot\//.test(fileOf(each)),
    )
    const own = properties.filter((each) => !inherited.includes(each))
    const names =
      inherited.length > MOST_INHERITED_FIELDS
        ? new Set(inherited.map((each) => `...${sourceOf(each)}`))
        : inherited.map(({ name }) => name)
    return [
      ...own.map((each) =>
        field(each.name, checker.getTypeOfSymbol(each), Boolean(each.flags & SymbolFlags.Optional)),
      ),
      ...[...names].map((name) => ({ name, optional: true, shape: named('inherited') })),
    ]
  }

  function indexesOf(type: Type): Field[] {
    return type.getIndexInfos().map(({ keyType, valueType }) => ({
      name: `[${checker.typeToString(keyType)}]`,
      optional: true,
      shape: describe(valueType),
    }))
  }

  function callable(signature: Signature): Callable {
    const bounds = signature
      .getTypeParameters()
      .map((parameter) =>
        field(
          `$${parameter.getSymbol()?.name}`,
          parameter.getConstraint() ?? checker.getUnknownType(),
          false,
        ),
      )
    const parameters = signature.getParameters().map((parameter) => {
      const node = parameter.valueDeclaration?.resolve()
      const optional =
        node !== undefined &&
        isParameterDeclaration(node) &&
        (node.dotDotDotToken !== undefined || checker.isOptionalParameter(node))
      // A destructured parameter is called `__0`.
      return field(
        parameter.name.replace(/^__\d+$/, 'props'),
        checker.getTypeOfSymbol(parameter),
        optional,
      )
    })
    return { kind: 'callable', bounds, parameters, returns: describe(signature.getReturnType()) }
  }

  function field(name: string, type: Type, optional: boolean): Field {
    const shape = describe(type)
    if (!optional) return { name, optional, shape }
    const present = membersOf(shape).filter(
      (each) => each.kind !== 'named' || each.name !== 'undefined',
    )
    return { name, optional, shape: union(present) }
  }

  return describe(root)
}

function fileOf(symbol: Symbol): string {
  return symbol.declarations[0]?.path ?? ''
}

function isLibrary(symbol: Symbol): boolean {
  return /\/node_modules\/|\/lib\.[\w.]+\.d\.ts$/.test(fileOf(symbol))
}

/** The interface that declares a field. */
function sourceOf(field: Symbol): string {
  const parent = field.declarations[0]?.resolve()?.parent
  return parent && isInterfaceDeclaration(parent) ? parent.name.text : 'library'
}

function labelOf(type: Type): string | undefined {
  if (!(type.flags & (TypeFlags.Object | TypeFlags.UnionOrIntersection))) return undefined
  const symbol = type.getAliasSymbol() ?? type.getSymbol()
  return symbol && !isLibrary(symbol) && !symbol.name.startsWith('__') ? symbol.name : undefined
}
