# shellcheck shell=bash
# What the tests' scripts can use. The tournament is t.json, and is stored in t.db.

# await CONDITION: waits up to a minute and a half for a shell condition.
await() {
    local limit=$((SECONDS + 90))
    until eval "$1"; do
        if ((SECONDS > limit)); then
            echo "never true: $1" >&2
            cat progress >&2
            exit 99
        fi
        sleep 0.1
    done
}

# Plays in the background as $manager, adding to the file `progress`.
start_manager() {
    touch progress
    env --default-signal=INT hex-tourney run t.json --db t.db >results 2>>progress &
    manager=$!
}

kill_manager() {
    kill -KILL "$manager"
    wait "$manager" 2>/dev/null
}

# Prints the manager's exit status once it has ended.
finish() {
    wait "$manager"
    echo "exit $?"
}

start_queued_tasks() {
    grep -l PENDING mock/tasks/* | tac | while read -r task; do
        start-task "${task##*/}" n1 </dev/null
    done
}

# Like `finish` under mock/hold: starts each task that is or will be queued, the latest first.
finish_held() {
    await "start_queued_tasks; [[ ! -d /proc/$manager ]]"
    finish
}

games_told() { grep -c '^Game [0-9]*:' progress; }

calls_of() { { wc -l <"mock/$1.calls" || echo 0; } 2>/dev/null; }

# fail_times COUNT HOOK MESSAGE: the next calls of a mock command fail at that hook.
fail_times() {
    echo "$1" >"mock/$2.left"
    # shellcheck disable=SC2016
    printf 'left=$(<%q); ((left == 0)) || { echo $((left - 1)) >%q; echo %q >&2; exit 1; }' \
        "$PWD/mock/$2.left" "$PWD/mock/$2.left" "$3" >"mock/$2"
}

play() {
    timeout 90 hex-tourney run t.json --db t.db >results 2>>progress
    echo "exit $?"
}

# A node of the real Slurm dies whole: slurmd, slurmstepd and its task.
# shellcheck disable=SC2016,SC2034,SC2086,SC2154
kill_node() {
    local node=$1 doomed process
    await 'doomed=$(grep -lsxzF "SLURM_CONF=$SLURM_CONF" /proc/[0-9]*/environ |
                    xargs grep -lsxzF SLURMD_NODENAME=$node | cut -d/ -f3); [[ -n $doomed ]]'
    for process in /proc/[0-9]*; do
        [[ $process/cwd -ef $LOCAL_SLURM/$node ]] && doomed="${process#/proc/} $doomed"
    done
    kill -KILL $doomed
}

trap 'kill -KILL $(jobs -p) 2>/dev/null' EXIT
