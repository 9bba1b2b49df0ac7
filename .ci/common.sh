# What every step starts with. A step runs in the project's root, and its scratch folder is removed when it ends.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
project=$PWD
tools=${XDG_CACHE_HOME:-$HOME/.cache}/skillwright
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PATH=$PATH:$tools/tools/bin CODE_SERVER=$tools/code-server/bin/code-server
# Steps share one dist/, so none may build it again under another.
export SKILLWRIGHT_SKIP_BUILD=1

# A Skill in the working folder, with one fault that has a safe fix.
write_faulty_skill() {
  mkdir audit
  printf -- '---\nname: audit\ndescription: Use when: the table is new\n---\nReport each gap.\n' >audit/SKILL.md
}

# The command must fail, and for that fault.
expect_fault() {
  if "$@" >"$scratch/fault.txt" 2>&1 || ! grep -q skill/yaml-syntax "$scratch/fault.txt"; then
    cat "$scratch/fault.txt"
    echo 'The fault was not reported.'
    return 1
  fi
}
