; The checksum of POSIX cksum.

%ifndef CHECKSUM_INC
%define CHECKSUM_INC

struc checksum
    .crc:   resq 1
    .bytes: resq 1
endstruc

extern checksum_start   ; (checksum*)
extern checksum_add     ; (checksum*, bytes, size)
extern checksum_value   ; (checksum*) -> the number that cksum prints first

%endif
