import type { Samples } from '../../core/example'
import { skillSaying } from '../../files/rules/examples'

/** A Skill whose text runs its one script with these words. */
export const skillRunning = (words: string, ...declarations: string[]): Samples =>
  skillSaying(`Run \`python scripts/audit.py ${words}\`.`, {
    'scripts/audit.py': [
      'import argparse',
      'parser = argparse.ArgumentParser()',
      ...declarations,
      'parser.parse_args()',
      '',
    ].join('\n'),
  })
