; Copies of a bucket's entries, which lie close together.

%ifndef FETCH_INC
%define FETCH_INC

FETCH_ROOM equ MIB

extern fetch_copies     ; (entries*, count, the size of their states, room) -> the copies, or entries*
extern fetch_originals  ; (entries*, count, that size, the copies): put them in the copies' order

%endif
