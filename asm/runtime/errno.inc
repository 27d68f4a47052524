; The usual wording of each errno.

%ifndef ERRNO_INC
%define ERRNO_INC

extern errno_print      ; (output*, -errno); keeps rdi

%endif
