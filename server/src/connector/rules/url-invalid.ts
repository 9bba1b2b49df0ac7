import { pathLabel } from '../../json/json-file'
import { setValue } from '../../syntax/json-edits'
import { addressesIn, isLoopback, parseUrl } from '../addresses'
import { REFUSED } from '../advice'
import { placeholderLabel, placeholdersIn, withDefaults } from '../placeholders'
import { type ConnectorRule, REMOTE, atValue, exampleOf } from './subject'

export const urlInvalid: ConnectorRule = {
  code: 'connector/url-invalid',
  severity: 'error',
  summary: 'An address is not an http or https URL',
  why: 'Open-Science reaches servers over HTTP only, and needs the whole address with its scheme.',
  example: exampleOf({ ...REMOTE, url: 'notes.example/mcp' }, REMOTE),
  *check({ value, document }) {
    for (const { path, text, fault } of addressesIn(value)) {
      if (fault !== 'unreadable' && fault !== 'scheme') continue
      const [placeholder] = placeholdersIn(text)
      if (placeholder) {
        const filled = withDefaults(text)
        yield {
          at: atValue(document, path),
          subject: pathLabel(path),
          message: `Nothing fills in ${placeholderLabel(placeholder)}, so "${pathLabel(path)}" is not a valid URL and ${REFUSED}. Write out the server's address.`,
          fixes:
            filled === text
              ? []
              : [{ title: 'Use the default', safety: 'unsafe', edits: setValue(document, path, filled) }],
        }
        continue
      }
      const completed = /^[\w.-]+(:\d+)?(\/|$)/.test(text) ? parseUrl(`https://${text}`) : undefined
      const scheme = completed && (isLoopback(completed) ? 'http://' : 'https://')
      yield {
        at: atValue(document, path),
        subject: pathLabel(path),
        message: `"${pathLabel(path)}" must be a valid URL that starts with https:// or http://, or ${REFUSED}.`,
        fixes: scheme
          ? [{ title: `Add ${scheme}`, safety: 'unsafe', edits: setValue(document, path, scheme + text) }]
          : [],
      }
    }
  },
}
