/** Remotes that live outside this repository. */

export { scaffold } from './scaffold.ts'
export { type RangeChange, vendorInto } from './vendor.ts'
