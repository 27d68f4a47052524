# make bench       the headline comparisons; bench/run runs any one experiment
# make bench-docs  copy the latest results into the pages on benchmarks and their plots

BENCH_PACKAGES := nasm binutils gcc libc6-dev gnuplot-nox hyperfine pv

PROBE_DIR := $(BUILD)/bench/probes
PROBES := $(addprefix $(PROBE_DIR)/,stopwatch read-bandwidth write-loop count-lines read-lines \
                                    map-pages allocate-pages)
PROBE_LIBRARY := $(PROBE_DIR)/libprobe.a

.PHONY: bench bench-docs probes

bench:
	@tools/need $(BENCH_PACKAGES)
	@bench/run --headline

bench-docs:
	@bench/publish

# The baseline is left out where there is no C compiler; its experiment says so.
probes: $(PROBES) $(if $(shell command -v $(CC)),$(PROBE_DIR)/getline)
test-programs: probes

$(PROBE_DIR)/%.o: NASMFLAGS += -Ibench/
$(PROBE_DIR)/read-lines: LINKFLAGS += --wrap=io_read

$(PROBES): %: %.o $(PROBE_LIBRARY) $(LIBRARY)
	$(link)

$(PROBE_LIBRARY): $(addprefix $(PROBE_DIR)/,probe.o repeat.o repeat_report.o)
	@rm -f $@
	$(AR) rcsD $@ $^

$(PROBE_DIR)/simdjson-query: bench/probes/simdjson-query.cpp
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -O3 -march=native -DNDEBUG -DSIMDJSON_THREADS_ENABLED -Wall -o $@ $< -lsimdjson

$(PROBE_DIR)/getline: bench/probes/getline.c $(PROBE_LIBRARY) $(LIBRARY)
	$(CC) -O2 -Wall -Wextra -o $@ $^
