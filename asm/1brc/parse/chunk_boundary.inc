; Where a chunk of CSV may end.

%ifndef CHUNK_BOUNDARY_INC
%define CHUNK_BOUNDARY_INC

extern boundary_rows         ; (start, end, layout*) -> the end of the last whole row

%endif
