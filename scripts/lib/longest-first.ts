import { BaseSequencer, type TestSpecification } from 'vitest/node'

/** Real guests keep one file busy for minutes. Started late, it would run on alone at the end. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      moduleId.endsWith('/libvirt/conformance.test.ts') ? 0 : 1
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b))
  }
}
