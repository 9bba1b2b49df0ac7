/** What a host does on meeting a fault. `effect` follows its label: "Codex" "will skip this Skill". */
export interface Reaction {
  severity: 'error' | 'warning' | 'info'
  effect: string
  /** The host gets no fields, so nothing more can be said of them. */
  blinds?: boolean
}

export type Trait =
  | 'byteOrderMark'
  | 'utf16'
  | 'notUtf8'
  | 'noFrontmatter'
  | 'lateFence'
  | 'inexactFence'
  | 'spaceAfterFence'
  | 'doubledFence'
  | 'longClosingFence'
  | 'spaceAfterClosingFence'
  | 'repeatedKey'
  | 'brokenYaml'
  | 'flowStyle'
  | 'bareTab'
  | 'markOpensLine'
  | 'dashesInValue'
  | 'lowercaseFileName'
  | 'keyCase'
  | 'noName'
  | 'nameDiffersFromFolder'
  | 'noDescription'
  | 'unknownField'
  | 'wrongFieldType'
  | 'descriptionIsList'
  | 'valueNotText'
  | 'nameRepeated'
  | 'versionInvalid'
  | 'bangBeforeBacktick'
  | 'bangInsideWord'
  | 'secondDocument'
  | 'pluginManifest'
  | 'builtInName'
  | 'yamlTag'

export type Reactions = Partial<Record<Trait, Reaction>>

/** Where a host looks for Skills on the user's machine. */
export interface Installation {
  /** Its own folder in the home folder. Of several, the first that exists counts. */
  inHome: readonly [string, ...string[]]
  /** The environment variable that moves that folder. */
  homeVariable?: string
  /** Skillwright never creates that folder. */
  needsOwnFolder?: boolean
  /** Its own folder in a project. */
  inProject?: string
  /** The folder of Skills, inside either of those. */
  skills: string
  /** Another such folder that it reads, whose Skills win a clash of names. */
  preferred?: string
  skipsLinks?: boolean
  /** How to call the Skill `{name}` there. `{it}` becomes "one of them" where several are installed. */
  usage: string
  /** For a route that the host does not promise: a sentence that says so, and one that names the route that it does. */
  caveat?: string
  documentedRoute?: string
}

/** All that Skillwright knows of one host. */
export interface HostRow {
  label: string
  /** The model of the Open-Science app judges for this host: its verdicts, name rules, built-ins and budgets apply. */
  judgedByModel?: boolean
  /** The rules in `marketplace/` apply too. It takes Specialists, and leaves their bundled Skills to the app. */
  isMarketplace?: boolean
  /** The rule whose warning means that it takes a package only after a further step, and what the package then needs. */
  condition?: { rule: string; needs: string }
  /** A trait that is absent is harmless there, or not confirmed. */
  reacts: Reactions
  /** Replaces `reacts` for a Skill that a Specialist bundles. */
  reactsInSpecialist?: Reactions
  /**
   * The YAML faults that it gets over: these kinds, and unquoted values that match, beside their key or below it as a
   * list's item is. With `repeatsBut`, also a repeated key that is neither among those nor one of its `fields`.
   */
  forgives?: {
    kinds?: readonly string[]
    values?: RegExp
    valuesBelow?: RegExp
    nestedValues?: boolean
    repeatsBut?: string[]
  }
  /** Where YAML gives it no name and description, it takes the last line with each key, even under another key. */
  innerKeyWins?: Record<'name' | 'description', Reaction['severity']>
  /** The opening lines that it takes for `---`, though `reacts` names their fault. */
  opensWith?: RegExp
  /** Each way in which a name can be wrong there. The model of the app has name rules of its own. */
  names?: { forbidden: RegExp; rule: string; reaction: Reaction }[]
  description?: {
    limit: number
    counts: 'code points' | 'code units'
    /** Another key whose value counts toward the limit. */
    with?: string
    collapsesWhiteSpace?: boolean
    reaction: Reaction
  }
  /** It puts a call's arguments in place of `$0`, `$1` and so on. */
  dollars?: {
    bodyOnly?: boolean
    backslashEscapes?: boolean
    /** It leaves a number for which the call has no argument, so a longer one than this is safe. */
    maxDigits?: number
    reaction: Reaction
  }
  /** The number of files in one Skill. */
  maxFiles?: number
  markup?: { pattern: RegExp; reaction: Reaction }
  /** The keys that it knows, and of those the ones whose type it minds. */
  fields: readonly string[]
  typedFields?: readonly string[]
  /** Without quotes, it reads `3.11` as a number and `yes` as true, and those are no text. */
  guessesTypes?: boolean
  /** It takes no list, and only text inside `metadata`. */
  textValuesOnly?: boolean
  /** It takes `true` and `false`, but not `True` or `yes`. */
  exactBooleans?: boolean
  /** The variables that it replaces in a Skill's text. */
  fills?: readonly string[]
  /** Folders where it looks for Skills one level deep only, and names that it skips there. */
  shallowFolders?: readonly string[]
  reservedFolders?: readonly string[]
  installs?: Installation
  archive?: {
    needsWrapperFolder?: boolean
    /** It refuses an archive with a second folder at the top. */
    oneTopFolder?: boolean
    oneSkillOnly?: boolean
    /** It refuses an archive that has a symbolic link as an entry. */
    refusesLinks?: boolean
    extension?: '.skill'
    maxUnpackedBytes?: number
  }
}
