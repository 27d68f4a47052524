; The options of every tool that reads through the input layer. Put
; `input_options` among the rows of the tool's option table.

%ifndef INPUT_OPTIONS_INC
%define INPUT_OPTIONS_INC

%include "runtime/cpu.inc"
%include "runtime/options.inc"

%define METHOD_NAMES "auto|mmap|read|uring|splice"

%macro input_options 0
    option  'j', "jobs", "N", settings_take_jobs, "use N threads (default: the CPUs allowed)"
    option  0, "io", "METHOD", settings_take_io, "read by auto, mmap, read, uring or splice"
    option  0, "isa", "TIER", settings_take_isa, "use auto, sse2, avx2 or avx512 instructions"
    option  0, "read-size", "SIZE", settings_take_read_size, "bytes per chunk; takes K, M, G"
    option  0, "collapse", "", settings_take_collapse, \
            "move a file's cached pages into huge pages,", LF, "for later runs"
    option  0, "progress", "", settings_take_progress, "show bytes, rate and time left"
    option  0, "debug", "", settings_take_debug, "name the tier, input method and threads used"
%endmacro

extern settings_take_jobs, settings_take_io, settings_take_isa, settings_take_read_size
extern settings_take_collapse, settings_take_progress, settings_take_debug

%endif
