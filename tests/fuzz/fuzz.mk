.PHONY: fuzz fuzz-seeds

# Each target runs for FUZZ_SECONDS, and its corpus grows in build/fuzz from run to run.
FUZZ_SECONDS ?= 600
FUZZ_TARGETS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_$(or $(ONLY),*).c))

fuzz: EXTRA_PACKAGES = $(FUZZ_PACKAGES)
fuzz: packages
	$(MAKE) FLAVOUR=fuzz CC=$(CLANG) $(FUZZ_TARGETS:%=run-fuzzer/%)

# Runs each target once on each of its seeds.
fuzz-seeds: EXTRA_PACKAGES = $(FUZZ_PACKAGES)
fuzz-seeds: packages
	$(MAKE) FLAVOUR=fuzz CC=$(CLANG) $(FUZZ_TARGETS:%=replay-seeds/%)

fuzz_objects = $(patsubst %,build/fuzz/obj/%.o,$(1))
# Comparison tracing helps to find a parser's magic numbers, but only slows numeric code. So do
# UBSan's checks of each pointer, where ASan checks the access.
$(call fuzz_objects,$(addprefix src/core/,$(addsuffix /%,geometry detection recognition render solver \
	inference pipeline constraints puzzle) base/image base/ensemble base/order_statistics base/convolution)): \
	COMPILE += -fno-sanitize-coverage=trace-cmp,stack-depth -fno-sanitize=pointer-overflow,null,alignment,object-size
# Coverage of the loops over pixels guides nothing, and would dominate the time.
$(call fuzz_objects,$(addprefix src/core/,base/convolution geometry/sampling geometry/pyramid render/canvas)): \
	COMPILE += -O2 -fno-sanitize=fuzzer-no-link
# These only generate images.
$(call fuzz_objects,$(addprefix tests/fuzz/,printed fuzz_frames fuzz_pixels)): COMPILE += -O2 -fno-sanitize=all
# The general solver allocates an arena of 3 MB for each of thousands of searches, and ASan would map
# and poison it each time. problem_allocate() checks its bounds.
$(call fuzz_objects,src/core/solver/general/%): COMPILE += -Dmalloc=__libc_malloc -Dfree=__libc_free

$(OUT)/fuzz_%: $(OUT)/obj/tests/fuzz/fuzz_%.o $(OUT)/obj/tests/fuzz/printed.o $(INTERNALS)
	$(LINK) -fsanitize=fuzzer $^ $(LIBS) -o $@

# Jansson is an independent check that records are valid JSON.
$(OUT)/fuzz_job: LIBS += -ljansson

# The scheduler prefers fast inputs, since an image can take a hundred times as long as another.
run-fuzzer/%: $(OUT)/fuzz_%
	@mkdir -p $(OUT)/corpus/$*
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=60 -rss_limit_mb=4096 -artifact_prefix=$(OUT)/$*- \
	-entropic_scale_per_exec_time=1 -print_final_stats=1 \
	$(OUT)/corpus/$* $(wildcard tests/fuzz/seeds/$*)

replay-seeds/%: $(OUT)/fuzz_%
	$< -timeout=300 -rss_limit_mb=4096 -artifact_prefix=$(OUT)/$*- \
	$(or $(wildcard tests/fuzz/seeds/$*/*),$(error tests/fuzz/seeds/$* has no seeds))
