; The constants that the kernels share.

%include "include/macros.inc"
%include "simd/weblog.inc"

; bounds LOWEST, HIGHEST: a pattern of two texts, after which any byte fits.
%macro bounds 2
%%pattern:
    db      %1
    times   pattern.highest - ($ - %%pattern) db 0
    db      %2
    times   pattern_size - ($ - %%pattern) db 0xff
%endmacro

constant weblog_usual_stamp, CACHE_LINE
    bounds  ' [00/Aaa/0000:00:00:00 +0000] "', \
            ' [39/Szz/9999:29:59:69 -9999] "'
    dq      USUAL_SIZE, USUAL_TIME_SIZE, USUAL_ZONE, USUAL_ZONE_SIZE, 1

constant weblog_outcome, CACHE_LINE
    bounds  '" 000 00000000000000000000000000', \
            '" 999 99999999999999999999999999'

; months NAME...: a hash table of the months.
%macro months 1-*
    %assign %%place 0
    %rep 1 << MONTH_BITS
        %assign %%entry 0
        %assign %%number 1
        %rep %0
            %if (%1 * MONTH_FACTOR & 0xffffffff) >> (32 - MONTH_BITS) == %%place
                %assign %%entry %1 | ("00" + %%number / 10 + (%%number % 10 << 8)) << 32
            %endif
            %assign %%number %%number + 1
            %rotate 1
        %endrep
        dq      %%entry
        %assign %%place %%place + 1
    %endrep
%endmacro

constant weblog_months, CACHE_LINE
    months  "Jan/", "Feb/", "Mar/", "Apr/", "May/", "Jun/", \
            "Jul/", "Aug/", "Sep/", "Oct/", "Nov/", "Dec/"

    times 2 * WEBLOG_PADDING db 0
constant weblog_no_bytes
    db      '0'
    times 2 * WEBLOG_PADDING db 0
