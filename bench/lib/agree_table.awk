# Succeeds if the CSV rows on standard input agree, line by line, with 1brc's in the file `ours`.
#
# The first `keys` fields must be equal. A figure may be off by what 1brc has rounded away, and by
# a billionth, since the peers add doubles. Where 1brc has no figure, a peer may have 0 or NaN.

function figures_agree(exact, other,    point, tolerance) {
    if (exact == "")
        return other ~ /^(0?|nan|NaN)$/
    point = index(exact, ".")
    tolerance = (point ? 0.51 / 10 ^ (length(exact) - point) : 0) + 1e-9 * (exact < 0 ? -exact : exact)
    return other ~ /^-?[0-9]/ && exact - other <= tolerance && other - exact <= tolerance
}

function rows_agree(line,    fields, i) {
    if (split(line, fields) != NF)
        return 0
    for (i = 1; i <= NF; i++)
        if (fields[i] "" != $i "" && (i <= keys || !figures_agree(fields[i], $i)))
            return 0
    return 1
}

BEGIN { FS = "," }

(getline line <ours) <= 0 || line "" != $0 "" && !rows_agree(line) {
    wrong = 1
    exit
}

END { exit wrong || (getline line <ours) > 0 }
