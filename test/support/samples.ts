export const DESCRIPTION = 'Counts colonies on a plate. Use it when a photo of a dish is given.'
export const BODY = '# Count\n\nFind each colony, then report the total.\n'

export const frontmatter = (block: string, body = BODY) => `---\n${block}\n---\n${body}`

/** Its body starts on line 5. */
export const skillText = (name = 'count', body = BODY) =>
  frontmatter(`name: ${name}\ndescription: ${DESCRIPTION}`, body)

export const jsonText = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`

export const manifestText = (changes = {}) =>
  jsonText({
    schema_version: 1,
    id: 'microbiologist',
    version: '1.0.0',
    exported_with_app_version: '1.0.0',
    ...changes,
  })

export const profileText = (changes = {}) =>
  jsonText({
    name: 'Microbiologist',
    description: 'Reads culture plates.',
    system_prompt: 'You read plates with care.',
    skill_ids: [],
    connector_ids: [],
    ...changes,
  })

export const templateText = (changes = {}) =>
  jsonText({
    schema_version: 1,
    kind: 'open-science.connector',
    name: 'freezer',
    display_name: 'Freezer log',
    transport: 'stdio',
    command: 'freezer-server',
    ...changes,
  })

/** Built here, so that no scanner finds a token in this repository. */
export const FAKE_TOKEN = ['ghp', 'q7Zk2Lm9Xc4Vb8Nn1Rt5Yw3Ua6Sd0Fg2Hj4K'].join('_')
