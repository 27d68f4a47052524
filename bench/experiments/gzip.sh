# How fast does 1brc read gzip, beside igzip in a pipeline, and beside the engines?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

BY_STATUS=(--log -k status -a 'count,sum:bytes')
SHARE=5
ROTATED=8

# enter_readers OPTION...: enter 1brc on the files in `packed`, which hold $file, and then behind igzip.
enter_readers() {
    local version options=(-j "$most_threads" -f csv "$@")
    make_table_answer "$@"
    own 1brc check=same_file "$bin/1brc" "${options[@]}" "${packed[@]}"
    with_avx2 check=same_file -- "${options[@]}" "${packed[@]}"
    if version=$(version_of igzip --version); then
        peer "igzip $version into 1brc" check=same_file \
            bash -c "igzip -dc ${packed[*]@Q} | ${bin@Q}/1brc ${options[*]@Q}"
    else
        note "Peers not found: igzip."
    fi
}

# race_readers [SETTING]...
race_readers() {
    race bytes="$(size_of "$file")" check=same_table keys=1 expected="$file.answer" "$@"
}

# pack: make `packed` a compressed copy of $file.
pack() {
    kept "${file##*/}.gz" gzip -c "$file"
    packed=("$file.gz")
}

# pack_part NUMBER: print that part of $file, compressed.
pack_part() {
    split -n "l/$1/$ROTATED" "$file" | gzip
}

# rotate: make `packed` compressed parts of $file.
rotate() {
    local part
    packed=()
    for ((part = 1; part <= ROTATED; part++)); do
        kept "${file##*/}.$part.gz" pack_part $part
        packed+=("$file.$part.gz")
    done
}

find_engines
note "A log of $(in_rows $((table_rows / 2 / SHARE))) and a table of $(in_rows $((table_rows / SHARE))), at gzip's default level. $(counted "$most_threads" thread). GB/s count the inflated bytes."

section "One gzip file" bars seconds gb_per_s
if open_case "log: bytes by status"; then
    use_part access.log "$SHARE"
    pack
    enter_readers "${BY_STATUS[@]}"
    race_readers
fi
if open_case "table: sum by id1"; then
    use_part groupby.csv "$SHARE"
    pack
    enter_readers -k id1 -a sum:v1
    enter_peers engines '' enter "$most_threads" "${packed[0]}" id1 sum:v1
    race_readers before=warm_memory
fi

section "$ROTATED rotated gzip files" bars seconds gb_per_s
if open_case "log: bytes by status"; then
    use_part access.log "$SHARE"
    rotate
    enter_readers "${BY_STATUS[@]}"
    race_readers
fi
if open_case "table: sum by id1"; then
    note "The rotated table has no header, since a pipeline would pass on one for each file."
    use_part groupby.csv "$SHARE"
    tail -n +2 "$file" >"$work/headless.csv"
    file=$work/headless.csv
    rotate
    enter_readers --no-header -k 1 -a sum:7
    race_readers
fi
