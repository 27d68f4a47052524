; The usual wording of each errno.

%ifndef ERRNO_INC
%define ERRNO_INC

extern errno_text       ; (-errno) -> string, or 0 for an unknown one

%endif
