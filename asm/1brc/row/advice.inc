; What to advise about a bad value.

%ifndef ADVICE_INC
%define ADVICE_INC

; A bad row this close to the top may belong to a title.
TITLE_LINES equ 3
%define OTHER_LOG_ADVICE "-t space --quotes=backslash reads a log with other fields"
%define TITLE_ADVICE "if a title, header or units row is in the way, see --skip=N and -H"
%define NAMED_ADVICE "most rows are like this one, so check the columns"
%define COMMON_ADVICE NAMED_ADVICE, " and -t"

extern advice_on_common ; (layout*) -> one of the last two: a format that names its columns takes no -t
extern advice_on_value  ; (output*, finding*, layout*) -> 1 if it printed " (advice)", else 0

%endif
