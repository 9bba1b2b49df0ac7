# The groups of ../shared/conformance/wanted that must pass, such as (app safety). They run on Linux and under Wine.
WANTED=(app safety script inspect client deliver)

# The cases that cannot hold under Wine, each with its reason.
SKIPPED_UNDER_WINE=(
  package/keeps-modes-and-names           # Windows has no execute bit.
  package/refuses-a-link-out-of-the-skill # Wine makes no symbolic links.
  safety/link-to-a-left-out-file          # Wine makes no symbolic links.
  safety/pipe-as-an-ignore-file           # It needs mkfifo.
  deliver/submission                      # It needs Git for Windows.
  deliver/submission-of-uncommitted-work  # It needs Git for Windows.
)

# run_conformance NODE [ID…] runs the cases with that command, except for those ids.
run_conformance() {
  local node=$1 suite=../shared/conformance skips=("${@:2}") status=0
  if [ ! -f $suite/run.mjs ]; then
    echo 'There is no ../shared here, so the conformance cases are left out.'
    return
  fi
  "$node" $suite/run.mjs "${skips[@]/#/--skip=}" || status=1
  if [ ${#WANTED[@]} -gt 0 ]; then
    "$node" $suite/run.mjs "${skips[@]/#/--skip=}" --cases $suite/wanted "${WANTED[@]/%//}" || status=1
  fi
  return $status
}
