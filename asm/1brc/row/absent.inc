; Members that no row has.

%ifndef ABSENT_INC
%define ABSENT_INC

MOST_SEEN equ 100

extern absent_note      ; (path, size, 1 if some row has had it)
extern absent_offer     ; (name, size): one that rows do have, for the message
extern absent_list_name ; (name, size, cells, their count) -> 1 if it was not among them, and now follows them
extern absent_find      ; () -> the facts* of a member that no row has had, or 0
extern absent_seen      ; a `cell` for each name that was offered,
extern absent_count     ; and their count
extern absent_list      ; (output*): print those
extern absent_check     ; (): after all input, refuse such a member

%endif
