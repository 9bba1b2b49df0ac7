import schema from '../../../schemas/skill-frontmatter.schema.json'
import { OPEN_SCIENCE } from './app-host'
import type { HostRow } from './host'
import {
  IMPROVISES,
  LISTS_IN_VAIN,
  MAY_SKIP,
  MISSES,
  MISSES_ON_LINUX,
  NEVER_PICKS,
  REFUSES,
  SKIPS,
  all,
  blinding,
  error,
  hint,
  warning,
} from './reactions'

const SPEC_FIELDS = ['name', 'description', 'license', 'compatibility', 'allowed-tools', 'metadata']
const { maxLength, pattern } = schema.properties.name
const TOO_LONG = {
  forbidden: new RegExp(`^[^]{${maxLength + 1}}`, 'u'),
  rule: `A name may have ${maxLength} characters.`,
}
const QUOTED_BY_CLAUDE_CODE = /^(?:[[\]{}*&!|>%@`]|(?!["']).*?: )[^\r\n]*$/
const SHAPE_RULE = 'A name takes lowercase letters, digits and single hyphens.'
const BRAND_RULE = '"anthropic" and "claude" are reserved in names by Anthropic. Choose a name without them.'

/** To add a host, add a row here and its key to `schemas/skillwright.schema.json`. */
export const HOST_TABLE = {
  'open-science': OPEN_SCIENCE,
  spec: {
    label: 'the Agent Skills spec',
    reacts: {
      ...all(
        blinding(REFUSES),
        'byteOrderMark',
        'utf16',
        'noFrontmatter',
        'lateFence',
        'inexactFence',
        'spaceAfterFence',
      ),
      ...all(blinding(REFUSES), 'doubledFence', 'repeatedKey', 'brokenYaml'),
      ...all(REFUSES, 'flowStyle', 'keyCase', 'noName', 'nameDiffersFromFolder', 'noDescription'),
      ...all(REFUSES, 'notUtf8', 'bareTab', 'unknownField', 'wrongFieldType'),
      dashesInValue: error('will end the frontmatter there'),
    },
    opensWith: /^--- *(?:#.*)?$/,
    names: [
      { ...TOO_LONG, reaction: REFUSES },
      { forbidden: /[^\p{L}\p{M}\p{N}-]|[\p{Lu}\p{Lt}]|^-|-$|--/u, rule: SHAPE_RULE, reaction: REFUSES },
    ],
    description: { limit: 1024, counts: 'code points', reaction: REFUSES },
    fields: SPEC_FIELDS,
    typedFields: SPEC_FIELDS,
    textValuesOnly: true,
  },
  'claude-code': {
    label: 'Claude Code',
    reacts: {
      ...all(blinding(error('will load this Skill with all its fields lost')), 'brokenYaml', 'utf16'),
      ...all(blinding(IMPROVISES), 'noFrontmatter', 'lateFence', 'doubledFence'),
      ...all(IMPROVISES, 'noDescription', 'keyCase'),
      lowercaseFileName: MISSES,
      repeatedKey: warning('will keep only the last'),
      bangBeforeBacktick: warning('will try to run the text up to the next backtick, and may fail to load this Skill'),
      bangInsideWord: hint('may, in its older releases, try to run the text up to the next backtick'),
      dashesInValue: warning('will cut the value there'),
      wrongFieldType: warning('may ignore it'),
    },
    forgives: { kinds: ['tab', 'tag'], values: QUOTED_BY_CLAUDE_CODE, valuesBelow: QUOTED_BY_CLAUDE_CODE },
    dollars: {
      bodyOnly: true,
      backslashEscapes: true,
      maxDigits: 2,
      reaction: warning('will replace it if the call has that many arguments'),
    },
    description: { limit: 1536, counts: 'code units', with: 'when_to_use', reaction: warning('will cut it at 1,536') },
    fields: [
      ...SPEC_FIELDS,
      ...['when_to_use', 'argument-hint', 'model', 'agent', 'disallowed-tools', 'arguments', 'paths'],
      ...['disable-model-invocation', 'user-invocable', 'background', 'effort', 'context', 'shell', 'hooks'],
    ],
    typedFields: [
      'description',
      'disable-model-invocation',
      'user-invocable',
      'background',
      'effort',
      'context',
      'shell',
      'hooks',
      'metadata',
    ],
    fills: ['${CLAUDE_SKILL_DIR}', '${CLAUDE_PLUGIN_ROOT}'],
    shallowFolders: ['.claude/skills'],
    reservedFolders: ['synced'],
    installs: {
      inHome: ['.claude'],
      homeVariable: 'CLAUDE_CONFIG_DIR',
      inProject: '.claude',
      skills: 'skills',
      usage: 'To call {it}, type /{name} in Claude Code.',
    },
  },
  'claude-upload': {
    label: 'an upload to Claude',
    reacts: {
      ...all(blinding(REFUSES), 'byteOrderMark', 'utf16', 'noFrontmatter', 'brokenYaml'),
      ...all(blinding(REFUSES), 'lateFence', 'inexactFence', 'spaceAfterFence'),
      ...all(REFUSES, 'keyCase', 'noName', 'nameDiffersFromFolder', 'noDescription', 'unknownField', 'wrongFieldType'),
      ...all(REFUSES, 'secondDocument', 'pluginManifest'),
    },
    maxFiles: 200,
    names: [
      { ...TOO_LONG, reaction: REFUSES },
      { forbidden: new RegExp(`^(?!${pattern})`), rule: SHAPE_RULE, reaction: REFUSES },
      { forbidden: /anthropic|claude/, rule: BRAND_RULE, reaction: REFUSES },
    ],
    description: { limit: 1024, counts: 'code points', reaction: REFUSES },
    markup: { pattern: /<[^<>\s][^<>]{0,200}>|[<>]/, reaction: REFUSES },
    fields: SPEC_FIELDS,
    typedFields: ['name', 'description', 'compatibility'],
    guessesTypes: true,
    forgives: { kinds: ['tag'] },
    archive: {
      needsWrapperFolder: true,
      oneTopFolder: true,
      oneSkillOnly: true,
      refusesLinks: true,
      maxUnpackedBytes: 30_000_000,
    },
  },
  codex: {
    label: 'Codex',
    reacts: {
      ...all(blinding(SKIPS), 'byteOrderMark', 'utf16', 'noFrontmatter', 'lateFence', 'doubledFence'),
      ...all(blinding(SKIPS), 'inexactFence', 'repeatedKey', 'brokenYaml'),
      ...all(SKIPS, 'longClosingFence', 'notUtf8', 'keyCase', 'noDescription', 'wrongFieldType'),
      lowercaseFileName: MISSES,
    },
    opensWith: /^\s*---\s*$/,
    forgives: {
      kinds: ['tag'],
      values: /^(?:[[{@`]|(?!["'|>]).*?: )[^\r\n]*$/,
      nestedValues: true,
      repeatsBut: ['metadata.short-description'],
    },
    names: [{ ...TOO_LONG, reaction: SKIPS }],
    description: { limit: 1024, counts: 'code points', reaction: warning('will cut it at 1,024') },
    fields: ['name', 'description', 'metadata'],
    typedFields: ['name', 'description', 'metadata'],
    installs: {
      inHome: ['.agents'],
      inProject: '.agents',
      skills: 'skills',
      usage: 'To call {it}, type ${name} in Codex.',
    },
  },
  copilot: {
    label: 'Copilot',
    reacts: {
      ...all(blinding(NEVER_PICKS), 'byteOrderMark', 'utf16', 'noFrontmatter'),
      ...all(blinding(NEVER_PICKS), 'lateFence', 'inexactFence', 'doubledFence'),
      brokenYaml: blinding(warning('will use only the fields that it can read')),
      nameDiffersFromFolder: error("will use the folder's name or skip this Skill"),
      ...all(NEVER_PICKS, 'noDescription', 'descriptionIsList', 'keyCase'),
      markOpensLine: warning('will drop the rest of the value and the fields below it'),
      unknownField: hint('will ignore it'),
      lowercaseFileName: MISSES_ON_LINUX,
      wrongFieldType: warning('may ignore it'),
    },
    opensWith: /^---\s*$/,
    // Its documentation says that such a Skill does not load, but VS Code loads it under the folder's name.
    names: [
      { ...TOO_LONG, reaction: MAY_SKIP },
      { forbidden: /[^a-z0-9-]/, rule: SHAPE_RULE, reaction: MAY_SKIP },
    ],
    description: { limit: 1024, counts: 'code units', reaction: warning('will cut it at 1,024') },
    // Only beside a key is ": " text to it.
    forgives: {
      values: /^(?!["'[{]|- |.*[\r\n][^]*:(?:\s|$))/,
      valuesBelow: /^(?!["'[{]|[^]*:(?:\s|$))/,
      nestedValues: true,
    },
    markup: { pattern: /<[^<>]+>/, reaction: warning('will remove it') },
    fields: [
      'name',
      'description',
      'argument-hint',
      'allowed-tools',
      'license',
      'compatibility',
      'user-invocable',
      'disable-model-invocation',
      'context',
      'metadata',
    ],
    typedFields: ['description', 'user-invocable', 'disable-model-invocation', 'context', 'metadata'],
    exactBooleans: true,
    installs: {
      inHome: ['.copilot'],
      inProject: '.github',
      skills: 'skills',
      usage: "To call {it}, type /{name} in Copilot's chat.",
    },
  },
  gemini: {
    label: 'Gemini CLI',
    condition: { rule: 'archive/host-shape', needs: 'an archive whose name ends in .skill' },
    reacts: {
      ...all(blinding(SKIPS), 'noFrontmatter', 'lateFence', 'inexactFence'),
      ...all(SKIPS, 'longClosingFence', 'noName', 'noDescription'),
      utf16: blinding(hint('will load it, but Skillwright has not checked its fields')),
      lowercaseFileName: MISSES_ON_LINUX,
    },
    names: [
      {
        forbidden: /[:\\/<>*?"|]/,
        rule: 'A name must be fit for a file name.',
        reaction: error('will change the name'),
      },
    ],
    innerKeyWins: { name: 'error', description: 'warning' },
    fields: ['name', 'description'],
    shallowFolders: ['.gemini/skills', '.agents/skills'],
    archive: { extension: '.skill' },
    installs: {
      inHome: ['.gemini'],
      inProject: '.gemini',
      skills: 'skills',
      preferred: '.agents',
      usage:
        'Type /skills reload in Gemini CLI, then ask it to use {name}. It must trust a project to read its Skills.',
    },
  },
  marketplace: {
    label: 'the marketplace',
    isMarketplace: true,
    condition: { rule: 'marketplace/licence', needs: "a maintainer's exception" },
    reacts: {
      ...all(blinding(REFUSES), 'utf16', 'noFrontmatter', 'lateFence', 'inexactFence', 'spaceAfterFence'),
      ...all(blinding(REFUSES), 'byteOrderMark', 'doubledFence', 'repeatedKey', 'brokenYaml'),
      ...all(REFUSES, 'longClosingFence', 'spaceAfterClosingFence'),
      ...all(REFUSES, 'lowercaseFileName', 'keyCase', 'noName', 'noDescription'),
      ...all(LISTS_IN_VAIN, 'notUtf8', 'builtInName'),
      yamlTag: blinding(LISTS_IN_VAIN),
    },
    names: [
      { forbidden: new RegExp(`^(?!${pattern})`), rule: SHAPE_RULE, reaction: REFUSES },
      { forbidden: /^[^]{129}/, rule: TOO_LONG.rule, reaction: REFUSES },
      { ...TOO_LONG, reaction: LISTS_IN_VAIN },
      { forbidden: /^(os|mcp)-/, rule: 'The prefixes "os-" and "mcp-" are reserved.', reaction: LISTS_IN_VAIN },
    ],
    description: { limit: 10_000, counts: 'code points', reaction: REFUSES },
    fields: ['name', 'description', 'license', 'author', 'metadata'],
  },
} satisfies Record<string, HostRow>
