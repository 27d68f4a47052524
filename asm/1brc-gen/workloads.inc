; The built-in workloads: a key set and a distribution of values each.

%ifndef WORKLOADS_INC
%define WORKLOADS_INC

%define WORKLOAD_NAMES "standard|10k|uniform"

extern workloads_prepare ; (index in WORKLOAD_NAMES, path of other stations or 0)

%endif
