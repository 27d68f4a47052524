# Prints a made-up table. Set `table` to its name, and `rows`.
#
#   groupby.csv    the shape of the H2O.ai group-by benchmark: 100 and rows/100 groups
#   users.csv      rows/10 UUIDs, and amounts of money
#   doubles.csv    1000 sensors, and readings of 17 digits
#   lineitem.csv   the shape of TPC-H's table, for machines without its generator
#   events.jsonl   a service's log: a nested object, members that come and go, null and escapes
#   shuffled.jsonl the same with its members in random order, and events.logfmt as logfmt
#   access.log     a day of the Combined Log Format, with a few busy hosts and paths
#   auth.log       a system log, mostly of sshd, in which a few messages are rare

function from_1_to(most) {
    return 1 + int(rand() * most)
}

# Zipf's law, roughly: the chance of n falls as 1/n.
function popular(most) {
    return int(exp(rand() * log(most + 1)))
}

function normal(mean, deviation) {
    return mean + deviation * sqrt(-2 * log(1 - rand())) * cos(6.283185307179586 * rand())
}

function hex(digits,    text) {
    while (length(text) < digits)
        text = text sprintf("%04x", int(rand() * 65536))
    return substr(text, 1, digits)
}

function date(day) {
    return sprintf("%d-%02d-%02d", 1992 + int(day / 336), 1 + int(day / 28) % 12, 1 + day % 28)
}

function groupby(    row) {
    print "id1,id2,id3,id4,id5,id6,v1,v2,v3"
    for (row = 0; row < rows; row++)
        printf "id%03d,id%03d,id%010d,%d,%d,%d,%d,%d,%.8g\n", from_1_to(100), from_1_to(100),
            from_1_to(rows / 100), from_1_to(100), from_1_to(100), from_1_to(rows / 100),
            from_1_to(5), from_1_to(15), sprintf("%.6f", rand() * 100)
}

function users(    row, user) {
    for (row = 1; row <= rows / 10; row++)
        user[row] = hex(8) "-" hex(4) "-" hex(4) "-" hex(4) "-" hex(12)
    print "user,amount"
    for (row = 0; row < rows; row++)
        printf "%s,%.2f\n", user[from_1_to(rows / 10)], from_1_to(99999) / 100
}

function doubles(    row) {
    print "sensor,reading"
    for (row = 0; row < rows; row++)
        printf "id%04d,%.17g\n", from_1_to(1000), normal(20, 8)
}

function lineitem(    row, day, quantity, state, orders, modes) {
    split("DELIVER IN PERSON,TAKE BACK RETURN,COLLECT COD,NONE", orders, ",")
    split("AIR,FOB,MAIL,RAIL,REG AIR,SHIP,TRUCK", modes, ",")
    print "l_orderkey,l_partkey,l_suppkey,l_linenumber,l_quantity,l_extendedprice,l_discount,l_tax," \
        "l_returnflag,l_linestatus,l_shipdate,l_commitdate,l_receiptdate,l_shipinstruct,l_shipmode,l_comment"
    for (row = 0; row < rows; row++) {
        day = from_1_to(2280)
        quantity = from_1_to(50)
        state = day > 1160 ? "N,O" : day > 1145 ? "N,F" : rand() < 0.5 ? "A,F" : "R,F"
        printf "%d,%d,%d,%d,%d,%.2f,0.%02d,0.%02d,%s,%s,%s,%s,%s,%s,\"%s, %s\"\n", 1 + row / 4,
            from_1_to(200000), from_1_to(10000), 1 + row % 4, quantity, quantity * (900 + rand() * 1200),
            rand() * 11, rand() * 9, state, date(day), date(day + from_1_to(30)), date(day + from_1_to(30)),
            orders[from_1_to(4)], modes[from_1_to(7)], hex(from_1_to(24)), hex(from_1_to(24))
    }
}

function access(    row, host, path, folders, second, chance, status) {
    split("/news/ /api/v1/items/ /assets/pictures/ /u/", folders, " ")
    for (row = 1; row <= 50000; row++)
        host[row] = from_1_to(223) "." from_1_to(254) "." from_1_to(254) "." from_1_to(254)
    for (row = 1; row <= 20000; row++)
        path[row] = folders[from_1_to(4)] hex(3 + from_1_to(21))
    for (row = 0; row < rows; row++) {
        second = int(row * 86400 / rows)
        chance = rand()
        status = chance < 0.78 ? 200 : chance < 0.91 ? 304 : chance < 0.96 ? 404 : chance < 0.99 ? 301 : 500
        printf "%s - - [01/Mar/2026:%02d:%02d:%02d +0000] \"%s %s HTTP/1.1\" %d %s \"-\" " \
            "\"Mozilla/5.0 (Windows NT 10.0; Win64; x64) Gecko/20100101 Firefox/%d.0\"\n",
            host[popular(50000)], second / 3600, second / 60 % 60, second % 60, rand() < 0.87 ? "GET" : "POST",
            path[popular(20000)], status, status == 304 ? "-" : from_1_to(90000), 89 + popular(50)
    }
}

function auth(    row, host, user, chance, sshd, name, peer, text) {
    for (row = 1; row <= 50000; row++)
        host[row] = from_1_to(223) "." from_1_to(254) "." from_1_to(254) "." from_1_to(254)
    for (row = 1; row <= 5000; row++)
        user[row] = "u" hex(1 + from_1_to(7))
    for (row = 0; row < rows; row++) {
        chance = rand()
        sshd = "sshd[" 300 + from_1_to(99000) "]: "
        name = user[popular(5000)]
        peer = host[popular(50000)] " port " 1023 + from_1_to(64000)
        if (chance < 0.005) text = sshd "Invalid user " name " from " peer
        else if (chance < 0.01) text = sshd "Timeout from " peer
        else if (chance < 0.02) text = "sudo: " name " : TTY=pts/0 ; PWD=/srv ; USER=root ; COMMAND=/usr/bin/make"
        else if (chance < 0.22) text = sshd "Failed password for " name " from " peer " ssh2"
        else if (chance < 0.35) text = sshd "Failed password for unknown " name " from " peer " ssh2"
        else if (chance < 0.5) text = sshd "Accepted publickey for " name " from " peer " ssh2"
        else if (chance < 0.85) text = sshd "Connection closed by " peer " [preauth]"
        else text = "CRON[" from_1_to(99000) "]: pam_unix(cron:session): session opened for user " name "(uid=0)"
        printf "Mar %2d %02d:%02d:%02d gate %s\n", 1 + row * 30 / rows, row * 720 / rows % 24,
            row * 43200 / rows % 60, row % 60, text
    }
}

# Adds a member to the row at hand. A text is given with its escapes.
function add(name, value, is_text) {
    if (is_text && (is_json || value ~ / /)) value = "\"" value "\""
    member[++members] = is_json ? "\"" name "\":" value : (parent ? parent "." : "") name "=" value
}

# Takes the members from one on out of the row, and joins them.
function joined(first,    text, pick) {
    for (; members >= first; members--) {
        pick = table == "shuffled.jsonl" ? first - 1 + from_1_to(members - first + 1) : members
        text = member[pick] (text == "" ? "" : is_json ? "," : " ") text
        member[pick] = member[members]
    }
    return is_json ? "{" text "}" : text
}

# Makes the last members those of `parent`.
function nest(count,    text) {
    text = joined(members - count + 1)
    member[++members] = is_json ? "\"" parent "\":" text : text
    parent = ""
}

function events(    row, teams, parts, route, user, texts, chance, status, number) {
    is_json = table ~ /jsonl/
    split("cart search auth billing media", teams, " ")
    split("api worker gateway", parts, " ")
    split("request finished|served from cache|slow query: {users, orders}|retry of \\\"charge\\\" in Zürich", texts, "|")
    for (row = 1; row <= 2000; row++)
        route[row] = "/api/v" from_1_to(3) "/" hex(2 + 2 * from_1_to(7))
    for (row = 1; row <= 5000; row++)
        user[row] = "u" hex(2 * from_1_to(4))
    for (row = 0; row < rows; row++) {
        chance = rand()
        status = chance < 0.68 ? 200 : chance < 0.85 ? 204 : chance < 0.93 ? 304 : chance < 0.97 ? 404 : 500
        number = row * 86400 / rows
        add("time", sprintf("2026-03-01T%02d:%02d:%06.3fZ", number / 3600, number / 60 % 60, number % 60 * 0.9999), 1)
        add("level", status == 500 ? "error" : "info", 1)
        number = popular(15) - 1
        add("service", teams[1 + int(number / 3)] "-" parts[1 + number % 3], 1)
        chance = rand()
        add("msg", texts[chance < 0.7 ? 1 : chance < 0.88 ? 2 : chance < 0.955 ? 3 : 4], 1)
        add("trace", hex(16), 1)
        chance = rand()
        if (chance < 0.63) add("user", user[popular(5000)], 1)
        else if (chance < 0.7) add("user", "null")
        parent = "http"
        add("method", rand() < 0.8 ? "GET" : "POST", 1)
        add("route", route[popular(2000)], 1)
        add("status", status)
        nest(3)
        add("ms", sprintf("%.3f", exp(normal(3, 1))))
        if (status == 500) {
            parent = "error"
            add("msg", "upstream closed\\nat pool.go:88", 1)
            add("tries", "[" substr("0,1,2,3", 1, 2 * from_1_to(4) - 1) "]")
            nest(2)
        }
        add("bytes", from_1_to(90000))
        print joined(1)
    }
}

BEGIN {
    srand(1)
    if (table == "groupby.csv") groupby()
    else if (table == "users.csv") users()
    else if (table == "doubles.csv") doubles()
    else if (table == "lineitem.csv") lineitem()
    else if (table == "access.log") access()
    else if (table == "auth.log") auth()
    else if (table ~ /\.(jsonl|logfmt)$/) events()
    else exit 1
}
