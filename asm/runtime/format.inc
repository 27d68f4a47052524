; Text from a template. The output* in rdi is kept. Directives:
;   %s  a string            %u  an unsigned 64-bit number
;   %q  a string, escaped   %Q  bytes, escaped: pointer, then size
;   %c  one byte            %e  the text of a -errno
;   %%  a percent sign

%ifndef FORMAT_INC
%define FORMAT_INC

extern format_print     ; (output*, template, rdx, rcx, r8, r9, r10, r11)
extern format_list      ; (output*, template, array of 64-bit arguments)
extern format_unsigned  ; (output*, value, least width)
extern format_is_unsafe ; (code point) -> eax = 1 if %q escapes it, as a control or the like

%endif
