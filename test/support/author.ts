import { execFileSync, spawnSync } from 'node:child_process'
import { sandbox } from './sandbox'

export const hasGit = spawnSync('git', ['--version']).status === 0

/** A committed repository in `repo`, and a checkout in `market` that serves for both marketplaces. */
export function author(files, remote = 'git@github.com:Lab/skills.git') {
  const box = sandbox({
    'repo/LICENSE': 'MIT License\n',
    'market/authoring/README.md': '',
    'market/specialists/README.md': '',
    ...files,
  })
  const identity = ['-c', 'user.name=author', '-c', 'user.email=author@lab.example', '-c', 'commit.gpgsign=false']
  const git = (...args: string[]) =>
    execFileSync('git', [...identity, ...args], { cwd: box.path('repo'), encoding: 'utf8', stdio: 'pipe' }).trim()
  function commit(more = {}) {
    box.write(more)
    git('add', '.')
    git('commit', '--allow-empty', '-m', 'Work')
    return git('rev-parse', 'HEAD')
  }
  git('init')
  git('remote', 'add', 'origin', remote)
  return { ...box, git, commit, head: commit(), json: (file: string) => JSON.parse(box.text(file)) }
}
