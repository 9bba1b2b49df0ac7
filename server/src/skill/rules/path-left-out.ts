import type { Fix } from '../../core/diagnostic'
import { statOrNothing } from '../../files/disk-file'
import { explainOmission } from '../../files/file-tree'
import { baseName, joinPath } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { brokenMentions, placeOfMention, pointTo } from '../broken-mentions'
import type { SkillRule } from '../subject'

export const pathLeftOut: SkillRule = {
  code: 'path/left-out',
  severity: 'warning',
  summary: 'The text names a file that is never packaged',
  why: 'Skillwright leaves out names that start with a dot, installed dependencies such as `node_modules`, and files such as `Thumbs.db`. Open-Science also drops every name that starts with a dot from an archive of Skills.',
  example: {
    bad: skillSaying('See [the units](.config/units.json).', { '.config/units.json': '{}' }),
    good: skillSaying('See [the units](assets/units.json).', { 'assets/units.json': '{}' }),
  },
  *check({ tree }) {
    for (const mention of brokenMentions(tree, 'left-out')) {
      const { omission, target } = mention
      if (!omission || omission.reason === 'ignored') continue
      if (omission.path.startsWith(`${target}/`)) {
        const message = `${target} will not be in the package, since it holds only files that are left out, such as ${omission.path}. Put another file there, or change the text.`
        yield { at: placeOfMention(mention), subject: target, message }
        continue
      }
      const visible = target.replace(/(^|\/)\.+/g, '$1')
      const to = joinPath(tree.root, visible)
      const canMove = tree.onDisk && omission.reason === 'dot-path' && !statOrNothing(to)
      const move: Fix = {
        ...pointTo(mention, visible, 'manual'),
        title: `Move it to ${visible}`,
        action: { kind: 'move', file: joinPath(tree.root, target), to },
      }
      const along = omission.path === target ? '' : `, along with ${omission.path}`
      const message = `${target} is here but will be left out of the package${along}: ${explainOmission(omission, baseName)}. Move or rename it.`
      yield { at: placeOfMention(mention), subject: target, message, fixes: canMove ? [move] : [] }
    }
  },
}
