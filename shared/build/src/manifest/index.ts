/** The formats of built apps. Nothing here needs the bundler, so the API can read them too. */

export * from './declaration.ts'
export * from './hashes.ts'
export * from './json.ts'
export { hashSchema, nameSchema, versionSchema } from './names.ts'
export * from './reserved.ts'
export * from './schemas.ts'
