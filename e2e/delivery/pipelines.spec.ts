/** The example workflows' own shell steps. What GitHub does around them is not run. */

import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { parse } from 'yaml'
import { CHECKOUT, expect } from '../support/index.ts'
import { run, test } from './checkout.ts'
import { firstRelease } from './releases.ts'

const SUBJECT = `--Say "it's $(echo run)" and \`echo run\` for $HOME; über *`

type Values = Record<string, string>

interface Workflow {
  env?: Values
  jobs: Record<
    string,
    { env?: Values; outputs?: Values; steps: { id?: string; run?: string; env?: Values }[] }
  >
}

/** Fills in `${{ a || b }}`. As on GitHub, what is unknown is empty. */
function filled(templates: Values, context: Values) {
  const valueOf = (_: string, expression: string) =>
    expression
      .split(' || ')
      .map((name) => context[name])
      .find(Boolean) ?? ''
  return Object.entries(templates).map(
    ([name, template]) => [name, template.replace(/\$\{\{ (.+?) \}\}/g, valueOf)] as const,
  )
}

/** Runs the steps that give an output or call `berth`, whatever their conditions. */
async function play(file: string, folder: string, given: Values) {
  const path = join(CHECKOUT, 'deploy/production/pipelines', file)
  const workflow: Workflow = parse(readFileSync(path, 'utf8'))
  const context = { ...given }
  const runner = {
    PATH: `${folder}${delimiter}${process.env.PATH}`,
    GITHUB_ACTOR: 'a-team',
    GITHUB_RUN_NUMBER: '7',
    GITHUB_OUTPUT: join(folder, 'output'),
  }
  for (const [name, job] of Object.entries(workflow.jobs)) {
    for (const { id, run: script = '', env } of job.steps) {
      if (!id && !script.includes('berth remotes')) continue
      writeFileSync(runner.GITHUB_OUTPUT, '')
      const variables = filled({ ...workflow.env, ...job.env, ...env }, context)
      await run('bash', ['-eo', 'pipefail', '-c', script], {
        cwd: folder,
        env: { ...runner, ...Object.fromEntries(variables) },
      })
      const written = readFileSync(runner.GITHUB_OUTPUT, 'utf8').matchAll(/^(\w+)=(.*)$/gm)
      for (const [, key, value] of written) context[`steps.${id}.outputs.${key}`] = value!
    }
    for (const [key, value] of filled(job.outputs ?? {}, context)) {
      context[`needs.${name}.outputs.${key}`] = value
    }
  }
}

test("a team's pipeline releases a remote and ops' takes it back, with the commit's subject as text", async ({
  folder,
  panel,
}) => {
  const store = join(folder, 'store')
  const environments = ['staging', 'production'].map((name) =>
    join(store, 'environments', `${name}.json`),
  )
  mkdirSync(join(store, 'environments'), { recursive: true })
  for (const file of environments) writeFileSync(file, '{ "remotes": {} }')
  symlinkSync(join(CHECKOUT, 'scripts/bin.js'), join(folder, 'berth'))
  cpSync(join(firstRelease('ipam'), 'dist'), join(folder, 'dist'), {
    recursive: true,
    // GitHub's artifacts leave hidden files out.
    filter: (path) => !path.endsWith('.inputs'),
  })
  writeFileSync(join(folder, 'package.json'), '{ "version": "1.4.0" }')
  mkdirSync(join(folder, 'environments'))
  writeFileSync(
    join(folder, 'environments/production.json'),
    '{ "remotes": { "ipam": "bundled" } }',
  )
  const context = {
    'vars.BERTH_STORE': store,
    'vars.PANEL_URL': panel.url,
    'github.event.head_commit.message': `${SUBJECT}\n\n${'A long body. '.repeat(500)}`,
  }

  await play('release-remote.yml', folder, context)
  await play('ops.yml', folder, context)

  const [staging, production] = environments.map((file) => JSON.parse(readFileSync(file, 'utf8')))
  const pushed = { by: 'a-team', why: SUBJECT }
  const released = { ...pushed, action: 'pin', remotes: { ipam: { version: '1.4.0-build.7' } } }
  expect(staging.history.slice(1)).toMatchObject([released])
  expect(production.history.slice(1)).toMatchObject([released, { ...pushed, action: 'apply' }])
  expect(production.remotes).toEqual({})
})
