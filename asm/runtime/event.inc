; Events: a 32-bit word, at first zero, that changes each time it is signalled.
;
; To wait for a condition, read the word, test the condition, and if it fails
; pass what you read to event_wait. Whoever changes the condition signals afterwards.

%ifndef EVENT_INC
%define EVENT_INC

extern event_wait       ; (word*, a value that it had): return once it has been signalled since
extern event_signal     ; (word*)

%endif
