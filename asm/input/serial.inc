; Timing the serial share of a run, which `--debug --debug` asks for. Without
; that, these do nothing. A section that threads run one at a time is timed so:
;
;       call    serial_begin
;       ...                         ; keep rax
;       call    serial_end          ; with it in rdi

%ifndef SERIAL_INC
%define SERIAL_INC

extern serial_begin     ; () -> the time, or 0
extern serial_end       ; (what serial_begin returned)
extern serial_report    ; (): print the share; call it when the work is done

%endif
