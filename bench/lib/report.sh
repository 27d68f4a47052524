# shellcheck shell=bash disable=SC2034,SC2154 # bench/run joins the files of lib/
# From an experiment's samples to its results. The CSV file holds everything,
# with the machine and the notes as comments; the table and the plot are made from it.

results_dir=${RESULTS_DIR:-$root/build/results}

# note TEXT: say it under the table, once.
note() {
    [[ $notes == *"# $1"$'\n'* ]] || notes+="# $1"$'\n'
}

describe_machine() {
    local cpu
    cpu=$(awk -F'\t*: ' '!($1 in first) { first[$1] = $2 }
        END { print first["model name"] " (family " first["cpu family"] ", model " first["model"] ")" }' /proc/cpuinfo)
    echo "$cpu, $(counted "$(nproc)" CPU), Linux $(uname -r | cut -d- -f1)," \
        "linerate $(version_of "$bin/wcl" --version), $SCRATCH_KIND"
}

# cpu_ticks: print the time that the CPUs have worked, and that a hypervisor has kept them waiting.
cpu_ticks() {
    local user nice system stolen
    read -r _ user nice system _ _ _ _ stolen _ </proc/stat
    echo $((user + nice + system)) "$stolen"
}

# note_steal: warn if the hypervisor withheld enough CPU time to distort the figures.
note_steal() {
    local worked stolen percent
    read -r worked stolen < <(cpu_ticks)
    worked=$((worked - worked_before)) stolen=$((stolen - stolen_before))
    percent=$((100 * stolen / (worked + stolen + 1)))
    ((percent < 3)) || note "The hypervisor withheld $percent% of the CPU time."
}

report_begin() {
    read -r worked_before stolen_before < <(cpu_ticks)
    samples=$SCRATCH/samples
    notes=''
    : >"$samples"
    note "$(describe_machine)"
    note "Command: \`bench/run $experiment$given_settings\`; $(counted "$ROUNDS" round)."
}

report_end() {
    local stem=$results_dir/$experiment
    [[ -s $samples ]] || die "$experiment: no case was run; CASES is '${CASES-}'"
    note_steal
    mkdir -p "$results_dir"
    {
        printf %s "$notes"
        awk -f "$bench/lib/summary.awk" "$samples"
    } >"$stem.csv"
    awk -f "$bench/lib/results.awk" -f "$bench/lib/table.awk" "$stem.csv" | tee "$stem.md"
    if type -P gnuplot >/dev/null; then
        awk -f "$bench/lib/results.awk" -f "$bench/lib/plot.awk" "$stem.csv" | gnuplot >"$stem.svg"
        say "wrote ${stem#"$PWD"/}.md, .csv and .svg"
    else
        rm -f "$stem.svg"
        say "wrote ${stem#"$PWD"/}.md and .csv; a plot needs gnuplot"
    fi
}
