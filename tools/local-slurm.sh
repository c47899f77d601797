#!/usr/bin/env bash
# A real Slurm with two nodes, n1 and n2, of one processor each, on loopback and as the present user.
#   tools/local-slurm.sh install          installs Debian's packages into build/slurm/
#   tools/local-slurm.sh run COMMAND...   starts it, runs the command against it, and stops it
# The command finds sbatch and the rest on its PATH, and logs and process ids in $LOCAL_SLURM.
# The status is the command's, or 77 if Slurm cannot be started here.
set -euo pipefail
prefix=$(realpath -m "$(dirname "${BASH_SOURCE[0]}")/../build/slurm")
packages=(munge slurm-client slurm-wlm-basic-plugins slurmctld slurmd)
daemons=()

give_up() {
    echo "Slurm cannot be started here: $*" >&2
    exit 77
}

download() {
    local missing
    mapfile -t missing < <(apt-get install --simulate --no-install-recommends "${packages[@]}" |
        awk '$1 == "Inst" { print $2 }')
    printf '%s\n' "${packages[@]}" "${missing[@]}" | sort -u |
        xargs apt-get download -qq -o APT::Sandbox::User="$(id -un)"
}

# The packages are unpacked, not handed to dpkg, which would add users, start three services at
# every boot, and disturb a Slurm that the machine already has.
install() {
    [[ ! -d $prefix ]] || return 0
    command -v apt-get >/dev/null || give_up "this is not Debian"
    echo "Installing into $prefix: ${packages[*]}" >&2
    local sudo=() package
    ((EUID == 0)) || sudo=(sudo -n)
    mkdir -p "${prefix%/*}"
    draft=$(mktemp -d "$prefix.XXXXXX")
    trap 'rm -rf "$draft"' EXIT
    (cd "$draft" && { download || { "${sudo[@]}" apt-get update -qq && download; }; }) >&2 ||
        give_up "its packages cannot be downloaded"
    for package in "$draft"/*.deb; do
        dpkg-deb --extract "$package" "$draft/root"
    done
    mv -T "$draft/root" "$prefix" || [[ -d $prefix ]]
    rm -rf "$draft"
}

# Three ports in a row that nothing listens on, below the range of outgoing connections.
free_ports() {
    local first
    while first=$((16000 + RANDOM % 4000 * 4)); do
        grep -qsE "^ *[0-9]+: [0-9A-F]+:($(printf '%04X|%04X|%04X' \
            "$first" $((first + 1)) $((first + 2)))) " /proc/net/tcp /proc/net/tcp6 || break
    done
    echo "$first"
}

configure() {
    local plugins port program
    plugins=$(echo "$prefix"/usr/lib/*/slurm-wlm)
    port=$(free_ports)
    mkdir "$LOCAL_SLURM"/{bin,state}
    for program in bin/{sbatch,scancel,scontrol,sinfo,squeue} sbin/{munged,slurmctld,slurmd}; do
        [[ -f $prefix/usr/$program-wlm ]] && program+=-wlm
        local name=${program##*/}
        printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$plugins:${plugins%/*}" \
            "$prefix/usr/$program" >"$LOCAL_SLURM/bin/${name%-wlm}"
    done
    chmod +x "$LOCAL_SLURM"/bin/*
    ln -s "$plugins" "$LOCAL_SLURM/plugins"
    (umask 077 && head -c 1024 /dev/urandom >"$LOCAL_SLURM/munge.key")
    cat >"$SLURM_CONF" <<END
ClusterName=local
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$LOCAL_SLURM/munge.sock
PluginDir=$LOCAL_SLURM/plugins
StateSaveLocation=$LOCAL_SLURM/state
SlurmdSpoolDir=$LOCAL_SLURM/%n
SlurmctldPidFile=$LOCAL_SLURM/slurmctld.pid
SlurmdPidFile=$LOCAL_SLURM/%n.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
# Small and impatient, so that tests meet the limits and need not wait.
MaxArraySize=4
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdTimeout=10
KillWait=2
ReturnToService=2
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=$((port + 1)) CPUs=1
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=$((port + 2)) CPUs=1
PartitionName=main Nodes=n1,n2 Default=YES State=UP
END
}

# launch NAME COMMAND...: in a folder and a session of its own, out of the reach of Ctrl-C. It
# dies with this script, even if that is killed.
launch() {
    mkdir -p "$LOCAL_SLURM/$1"
    setsid setpriv --pdeathsig KILL env --chdir="$LOCAL_SLURM/$1" "${@:2}" \
        </dev/null >"$LOCAL_SLURM/$1.log" 2>&1 &
    daemons+=($!)
    disown
}

# await SECONDS COMMAND...
await() {
    local limit=$((SECONDS + $1))
    until "${@:2}" 2>/dev/null; do
        ((SECONDS < limit)) || return 1
        sleep 0.1
    done
}

nodes_are_idle() { [[ $(sinfo --noheader --format='%D %t') == "2 idle" ]]; }

start() {
    local node
    launch munged munged --foreground --force --key-file="$LOCAL_SLURM/munge.key" \
        --socket="$LOCAL_SLURM/munge.sock" --pid-file="$LOCAL_SLURM/munged.pid" \
        --seed-file="$LOCAL_SLURM/munge.seed"
    await 10 test -S "$LOCAL_SLURM/munge.sock" || return
    launch slurmctld slurmctld -D
    for node in n1 n2; do
        launch $node slurmd -D -N $node -d "$(echo "$prefix"/usr/sbin/slurmstepd*)"
    done
    await 30 nodes_are_idle
}

# What the daemons have started, even if it has lost its daemon: their helpers, known by program
# and folder, and the jobs, known by their environment.
descendants() {
    local process
    for process in /proc/[0-9]*; do
        [[ $process/cwd/.. -ef $LOCAL_SLURM && $(readlink "$process/exe") == "$prefix"/* ]] &&
            echo "${process#/proc/}"
    done
    grep -lsxzF "SLURM_CONF=$SLURM_CONF" /proc/[0-9]*/environ | cut -d/ -f3 || true
}

stop() {
    export -n SLURM_CONF
    # shellcheck disable=SC2046
    kill -KILL "${daemons[@]}" $(descendants) 2>/dev/null || true
    rm -rf "$LOCAL_SLURM"
}

run() {
    install
    LOCAL_SLURM=$(mktemp -d /tmp/slurm.XXXXXX) # Short, since it holds sockets.
    export LOCAL_SLURM SLURM_CONF=$LOCAL_SLURM/slurm.conf PATH=$LOCAL_SLURM/bin:$PATH
    trap stop EXIT
    configure
    start || give_up "$(tail -n 5 "$LOCAL_SLURM"/*.log)"
    "$@"
}

case ${1:-}:$# in
install:1) install ;;
run:[2-9] | run:??*) run "${@:2}" ;;
*)
    sed -n '2,6s/^# //p' "${BASH_SOURCE[0]}" >&2
    exit 2
    ;;
esac
