#!/usr/bin/env bash
# Counts 19-Queens in 16 shards on a real one-node Slurm, with one task killed and another requeued.
# It needs root: the cluster runs in a network namespace of its own, and is gone afterwards.
#
#   scripts/check-slurm.sh LOPPER
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
lopper=$(realpath "$1")
if [ "${2:-}" != --inside ]; then
    command -v slurmctld >/dev/null || debian slurmctld slurmd slurm-client munge
    need ip iproute2
    need pkill procps
    exec unshare --net --uts "$0" "$lopper" --inside
fi

ip link set lo up
# Without an address other than 127.0.0.1, the resolver that Slurm calls finds nothing.
ip address add 127.0.0.2/8 dev lo
node=localhost
hostname "$node"
scratch=$(mktemp -d)
chmod 755 "$scratch"
# shellcheck disable=SC2046
trap 'kill $(jobs -p) || true; wait; rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir state spool
export SLURM_CONF="$scratch/slurm.conf"
cat >slurm.conf <<CONF
ClusterName=lopper
SlurmctldHost=$node(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
# A requeued task waits until its credential has expired.
AuthInfo=socket=$scratch/munge.socket,cred_expire=5
SlurmUser=root
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=2,batch_sched_delay=0
NodeName=$node NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=$node Default=YES
CONF

# within SECONDS COMMAND...: tries a command until it succeeds.
within() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@" >/dev/null 2>&1; do
        if ((SECONDS > deadline)); then
            tail -n 20 ./*.log run/*.log >&2 || true
            echo "Gave up waiting for: $*" >&2
            exit 1
        fi
        sleep 0.02
    done
}
is_idle() { [ "$(sinfo --noheader --format %t)" = idle ]; }
holds_work() { [ "$(stat -c %s "run/queens-19-$1-of-16.journal")" -gt 32 ]; }
signal_shard() { pkill "-$1" --ns $$ --nslist net -f " count 19 --shard $2/16"; }

(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --foreground --force --key-file munge.key --socket munge.socket --pid-file munge.pid \
    --seed-file munge.seed >munged.log 2>&1 &
within 10 test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D >slurmd.log 2>&1 &
within 60 is_idle

# The slowest back end, so that a task lasts long enough to be caught at work.
"$lopper" slurm 19 --shards 16 --dir run --backend portable --submit -- --array=%2 --quiet | tee submitted
array=$(sed -n 's/.*shards [-0-9]* as job \([0-9]*\).*/\1/p' submitted)
within 120 holds_work 2
signal_shard KILL 2
within 120 holds_work 7
signal_shard STOP 7
scontrol requeue "${array}_7"
within 600 grep -q . run/result.txt

tail run/shard-*-[27].log run/result.txt
grep -q '^Resuming' "run/shard-$array-2.log"
grep -q '^Stopped' "run/shard-$array-7.log"
grep -q '^Resuming' "run/shard-$array-7.log"
# OEIS A000170.
grep -q '4,968,057,848 solutions' run/result.txt

# A task that this node cannot run waits for another node.
lacking=neon
[ "$(uname -m)" != aarch64 ] || lacking=avx2
"$lopper" slurm 12 --shards 1 --dir faulty --backend "$lacking" --submit | tee submitted
array=$(sed -n 's/.*shards [-0-9]* as job \([0-9]*\).*/\1/p' submitted)
avoids_the_node() { scontrol show job "${array}_1" | tr -d '\n' | grep "PENDING.*ExcNodeList=$node"; }
within 60 avoids_the_node
echo "Passed."
