#!/usr/bin/env bats
# The default thread count obeys cgroup quotas. wcl runs in a root folder of its own, where
# /proc/self/cgroup and /sys/fs/cgroup are plain files.

load ../support/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p proc/self
    cp "$WCL" .
    head -c 16M /dev/zero >input
    enter=(unshare --root=.)
    ((EUID == 0)) || enter+=(--map-root-user)
    "${enter[@]}" /wcl --version || skip "cannot change the root folder"
    free=$(threads '')
    ((free >= 2)) || skip "only one CPU"
}

# put FILE TEXT: write a file below /sys/fs/cgroup.
put() {
    install -D /dev/stdin "sys/fs/cgroup/$1" <<<"$2"
}

# threads LINE...: how many wcl uses, with these lines in /proc/self/cgroup.
threads() {
    printf '%s\n' "$@" >proc/self/cgroup
    "${enter[@]}" /wcl --debug /input 2>&1 | sed -n 's/.*threads //p'
}

@test "a version 2 quota is rounded up to whole CPUs" {
    for case in "0 100000:1" "50000 100000:1" "100000 100000:1" "100001 100000:2" \
        "max 100000:$free" "100000 0:$free" "100000:$free" ":$free"; do
        put job/cpu.max "${case%:*}"
        same "${case%:*}:$(threads 0::/job)" "$case"
    done
}

@test "the tightest quota among a group's ancestors holds, and no other group's" {
    put a/b/c/cpu.max '900000 100000'
    put a/b/cpu.max 'max 100000'
    put a/cpu.max '100000 100000'
    same "$(threads 0::/a/b/c)" 1
    same "$(threads 0::/ab/c)" "$free"
    put cpu.max '100000 100000'
    same "$(threads 0::/) $(threads 0::/ab/c)" '1 1'
}

@test "a version 1 quota is found through the cpu controller alone" {
    put cpu/job/cpu.cfs_period_us 1000
    put cpu/job/cpu.cfs_quota_us 1000
    same "$(threads 5:memory:/other 4:cpu,cpuacct:/job 0::/)" 1
    same "$(threads 4:cpuacct,cpu:/job/step)" 1
    same "$(threads 4:cpuset:/job 3:cpuacct:/job 2:name=xcpu:/job nonsense)" "$free"
    put cpu/job/cpu.cfs_quota_us 1001
    same "$(threads 4:cpu:/job)" 2
    put cpu/job/cpu.cfs_quota_us -1
    same "$(threads 4:cpu:/job)" "$free"
}

@test "an overlong line in /proc/self/cgroup is passed over" {
    put job/cpu.max '1 1'
    same "$(threads "0::/$(printf '%09000d' 0)" 0::/job)" 1
}
