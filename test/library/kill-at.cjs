// Preloaded into the real program, which then dies ahead of its file operation number KILL_AT.
let count = 0
require('./watch-fs.cjs').watchFs(() => {
  if (++count === Number(process.env.KILL_AT)) process.kill(process.pid, 'SIGKILL')
})
