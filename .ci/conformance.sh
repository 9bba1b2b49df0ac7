# The groups of ../shared/conformance/wanted that must pass, such as (app safety). They run on Linux and under Wine.
WANTED=()

# The cases that cannot hold under Wine, each with its reason.
SKIPPED_UNDER_WINE=(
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
