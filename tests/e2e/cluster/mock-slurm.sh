#!/usr/bin/env bash
# Stands in for sbatch, squeue, scancel and scontrol, under whichever name it is called; and as
# `start-task ID NODE` runs a queued task. Tests steer it through files in $MOCK:
#   hold         tasks stay queued; otherwise they start at once, on n1 and n2 in turn
#   config       what scontrol shows
#   NAME.before  shell commands that run first, and NAME.after last
# It keeps NAME.calls, and in tasks/ each task's line of squeue; in tasks-CLUSTER/ if the
# environment names a cluster.
set -u
name=${0##*/}
echo "$*" >>"$MOCK/$name.calls"
[[ $name != sbatch ]] || export SLURM_CLUSTERS=${SLURM_CLUSTERS:-${SBATCH_CLUSTERS:-}}
tasks=$MOCK/tasks${SLURM_CLUSTERS:+-$SLURM_CLUSTERS}
mkdir -p "$tasks"

hook() {
    # shellcheck source=/dev/null
    [[ ! -f $MOCK/$name.$1 ]] || source "$MOCK/$name.$1" "${@:2}"
}

# set_state ID STATE NODE
set_state() {
    echo "$(cut -d'|' -f1-3 "$tasks/$1")|$2|$3|None" >"$MOCK/$1.$$"
    mv "$MOCK/$1.$$" "$tasks/$1"
}

submit() {
    local job_name indices=(N/A) index id task
    while [[ $1 == -* ]]; do
        case $1 in
        --test-only) exit ;;
        --job-name=*) job_name=${1#*=} ;;
        --array=*) mapfile -t indices < <(seq 0 "${1##*-}") ;;
        esac
        shift
    done
    echo >>"$MOCK/jobs"
    id=$(wc -l <"$MOCK/jobs")
    for index in "${indices[@]}"; do
        task=${id}_$index
        [[ $index != N/A ]] || task=$id
        printf '%q ' env "SLURM_ARRAY_TASK_ID=${index#N/A}" sh "$@" >"$MOCK/$task.command"
        echo "$job_name|$id|$index|PENDING||Priority" >"$MOCK/$task.$$"
        mv "$MOCK/$task.$$" "$tasks/$task"
        [[ -f $MOCK/hold ]] ||
            setsid sh -c 'start-task "$@" &' sh "$task" "n$((${task#*_} % 2 + 1))" &>/dev/null
    done
    echo "$id"
}

start_task() {
    local state=COMPLETED
    set_state "$1" RUNNING "$2"
    SLURMD_NODENAME=$2 bash -c "exec $(<"$MOCK/$1.command")" &
    echo $! >"$MOCK/$1.pid"
    wait $! || state=FAILED
    rm "$MOCK/$1.pid"
    grep -q CANCELLED "$tasks/$1" || set_state "$1" $state "$2"
}

cancel() {
    local task
    for task; do
        # An array's number stands for all its tasks, and the tests that use it have one.
        [[ -f $tasks/$task ]] || task+=_0
        set_state "$task" CANCELLED ""
        [[ ! -f $MOCK/$task.pid ]] || kill "$(<"$MOCK/$task.pid")" || true
    done
}

hook before "$@"
case $name in
sbatch) submit "$@" ;;
squeue) find "$tasks" -type f -exec cat {} + ;;
scancel) cancel "$@" ;;
scontrol) cat "$MOCK/config" ;;
start-task) start_task "$@" ;;
esac
hook after "$@"
