; Sorting some thousands of entries on one thread, within its cache.

%ifndef BUCKET_INC
%define BUCKET_INC

extern bucket_scratch_size ; (count) -> the bytes of scratch space for sorting so many
extern bucket_sort         ; (entries*, count, how many of the first must be in order, scratch, order*)

%endif
