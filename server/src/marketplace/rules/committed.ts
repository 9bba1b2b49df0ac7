import { wholeFile } from '../../core/diagnostic'
import { quotePath, quotePaths } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import { joinPath, withinAny } from '../../files/paths'
import { secret } from '../../files/rules/secret'
import { secretFile } from '../../files/rules/secret-file'
import { unpackedAmong } from '../committed-files'
import type { Offered, OfferedSkillRule } from '../subjects'
import { licensedSkill, skillExample } from './samples'

export const committedSecret: Rule<Pick<Offered, 'tree' | 'files'>> = {
  code: 'marketplace/committed-secret',
  severity: 'warning',
  summary: 'A file that is not packed holds a secret, and Git does not ignore it',
  why: 'A submission names a commit of a public repository. That commit also holds the dot files, and the files that only `.skillignore` names, and the Skill marketplace hands them to everyone who installs the Skill. `submit` refuses a commit that holds such a secret.',
  example: skillExample(licensedSkill({ '.env': 'DB_PASSWORD=plover-Quartz-81' })),
  *check({ tree, files }) {
    for (const [path, file] of unpackedAmong(files, tree)) {
      const one = { ...tree, files: new Map([[path, file]]) }
      const [found] = [...secret.check(one), ...secretFile.check(one)]
      const message = `${quotePath(path)} holds what looks like a secret. It is left out of an archive, but a submission publishes all that you commit. List it in .gitignore. If it was ever committed, take it out of Git and revoke the secret.`
      if (found) yield { at: found.at, message }
    }
  },
}

export const notCommitted: OfferedSkillRule = {
  code: 'marketplace/not-committed',
  severity: 'warning',
  summary: 'Git ignores a file that belongs to the Skill',
  why: 'A `!` line in `.skillignore` brings a file back into an archive, but not into a commit, and the marketplace reads only the commit. `submit` refuses a commit that lacks such a file.',
  example: skillExample(licensedSkill({ '.gitignore': '*.csv', '.skillignore': '!ref.csv', 'ref.csv': 'a,b' })),
  *check({ tree, files }) {
    const committed = new Set(files.map(({ path }) => path))
    const isBehindLink = withinAny(files.flatMap(({ path, kind }) => (kind === 'file' ? [] : path)))
    const missing = [...tree.files.keys()].filter((path) => !committed.has(path) && !isBehindLink(path))
    const message = `Git ignores ${quotePaths(missing)}, so the marketplace will hand out this Skill without that. Bring it back with a "!" line in .gitignore too.`
    if (missing[0]) yield { at: wholeFile(joinPath(tree.root, missing[0])), message }
  },
}
