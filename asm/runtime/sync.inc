; Waiting for other threads. A mutex is a 32-bit word, zero when free.

%ifndef SYNC_INC
%define SYNC_INC

extern sync_lock        ; (mutex*)
extern sync_unlock      ; (mutex*)
extern sync_wait        ; (word*, value): sleep while the word holds the value; may wake early
extern sync_wake        ; (word*): wake all that wait on it

%endif
