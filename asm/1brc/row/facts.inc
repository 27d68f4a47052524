; Facts: what the rows have shown of a column, where only all files or partials together
; tell whether it was read rightly. A fact has a range of whole numbers, and two of one kind
; combine to the range that holds both. One that is only true or not has the range 1 to 1.

%ifndef FACTS_INC
%define FACTS_INC

; each_fact MACRO: the table of facts, as `MACRO NAME, "its name in partials"` for each row.
; Partials list them in this order.
%macro each_fact 1
    %1 COMMA, "comma"           ; a value has a decimal comma that no option announced
    %1 GROUPED, "grouped"       ; a value is like 2.155
    %1 PLACES, "places"         ; 0 to 3 only if values like 987 and like 2.155 are all that there is
    %1 UNIT, "unit"             ; its values have a currency sign, a percent sign or are durations
    %1 PLAIN, "plain"           ; in some file they have none of those
    %1 OFFSET, "offset"         ; of the times whose clocks count: in seconds, plus a day
    %1 REGION, "region"         ; of those whose zones have only names: see clock_region
    %1 ORDER, "order"           ; the DATES by which a bound like 01/02/2026 was read
    %1 TITLE, "title"           ; the name_hash of its title in a header, if it was given by number
    %1 MEMBER, "member"         ; from 0, and up to 1 once a row of JSON or logfmt has had it
    ; These are facts of a subject.
    %1 KIND, "kind"             ; of its times, or TIME_NONE for numbers, if it may hold either
    %1 TINY, "tiny"             ; a value was rounded to zero
    %1 CODES, "codes"           ; 1 for a text of two capitals, and 0 for any other
    %1 ROUNDED, "rounded"       ; arithmetic has rounded a value; the most decimals of its operands
    ; These of a key column that a step makes.
    %1 NUMBERS, "numbers"       ; it holds numbers, or nothing
    %1 CALENDAR, "calendar"     ; the time_format.places of its format
    ; And these of a test. They start at 0, and end at 1 if it found what it looked for.
    %1 COLUMN, "column"         ; its text is the name of a column,
    %1 LIST, "list"             ; or looks like a list,
    %1 PATTERN, "pattern"       ; or like a pattern
    %1 ENCODING, "encoding"     ; its text is beyond ASCII, and unless it was found, a row is not UTF-8
    %1 TIME, "time"             ; it looks for any time of its bound's kind, and a row has some value
%endmacro

%assign FACTS 0
%macro number_fact 2
    FACT_%1 equ FACTS
    %assign FACTS FACTS + 1
%endmacro
each_fact number_fact
%unmacro number_fact 2

; The facts of one column. They are changed by one thread at a time, between files.
struc facts
    .next:       resq 1         ; in the order of the titles' bytes; or 0
    .title:      resq 1         ; of its pick; for a subject or a key column, # and its number from 1; or a test's spelling
    .title_size: resq 1
    .known:      resq 1         ; a bit for each FACT
    .least:      resq FACTS
    .most:       resq FACTS
endstruc

extern facts_first      ; facts*, or 0
extern facts_name       ; (FACT) -> a string
extern facts_find       ; (title, size) -> facts*, made if it is new; 0 if there are too many
extern facts_of_pick    ; (pick) -> facts*
extern facts_of_subject ; (subject, or the index of a key column) -> facts*
extern facts_least      ; (subject, FACT) -> the least of its range, or 0 if it is not known
extern facts_add        ; (facts*, FACT, least, most); keeps rdi
extern facts_check      ; (the path of the file just read): end the run if facts contradict
extern facts_conclude   ; (): after all input, end the run if they leave a doubt
extern facts_check_times ; (): likewise, if its times cannot be taken together

%endif
