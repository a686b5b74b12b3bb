/** What the checkout's scripts use of the benchmark. None of it is in the published bundle. */

export { EXTRAS, runBench, SCENARIOS } from './src/bench/bench.ts'
