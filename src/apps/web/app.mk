# The static app, in build/app, and the npm package. They need clang with wasi-libc, Node.js and the npm registry.

.PHONY: app package-npm core-wasm app-packages app-demo lint-module

WEB := src/apps/web
APP_PORT ?= 8982

# The module is src/core and src/job, with the host table of module/browser_host.c.
MODULE_C := $(wildcard $(WEB)/module/*.c)
MODULE_SOURCES := $(MODULE_C) $(call sources,src/core src/job) src/host/image/exif.c
MODULE_OBJECTS := $(MODULE_SOURCES:%.c=build/module/%.o)
MODULE_EXPORTS := malloc free exif_get_orientation job_start reader_close reader_get_error_message reader_open_memory \
	request_free request_new request_set_option module_get_request_error module_new_reader \
	module_next_record module_open_pixels
MODULE_EXPORTS += module_new_book_reader module_encode_appearance module_create_crop module_measure_nesting \
	get_page_dpi reader_describe_page reader_resample_page reader_add_text reader_add_form_value \
	reader_has_small_cells $(addprefix book_session_,new free get_error add_input add_record finish \
	write_file write_record write_marks)
# Debian 12 installs wasi-libc under the target's old name, which clang reports as deprecated.
WASM_CC := $(CLANG) --target=wasm32-wasi -Wno-deprecated -msimd128
WASM_LINK := $(WASM_CC) -O3 -mexec-model=reactor -Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=4194304

app: app-packages
	@$(MAKE) --no-print-directory -s $(ALL_CORES) build/module/ninesight.wasm $(WEB)/node_modules
	@node $(WEB)/bundle.js build/module/ninesight.wasm build/app
	@echo "The app is in build/app"

package-npm: app
	@node $(WEB)/npm_package.js build/app build/npm $(VERSION) '$(SUMMARY)'
	@cd build/npm && npm pack --silent --pack-destination .. >/dev/null
	@echo "The package is build/ninesight-$(VERSION).tgz"

# After `packages` in CI, since two runs of apt cannot overlap.
app-packages: $(if $(filter ci-packages,$(MAKECMDGOALS)),packages)
	$(require_node)
	$(call install_packages,$(BUILD_PACKAGES) $(APP_PACKAGES))

app-demo: app
	@echo "Open http://localhost:$(APP_PORT)/ and stop with Ctrl-C"
	@$(PYTHON) -m http.server --bind 127.0.0.1 --directory build/app $(APP_PORT) >/dev/null

build/module/%.o: PLATFORM = -D_GNU_SOURCE
build/module/src/core/%.o: PLATFORM = $(CORE_PLATFORM)
# Code outside the loops over pixels and the solvers is optimized for size, which shortens the download.
build/module/%.o: OPTIMIZATION = -Os
$(foreach part,base geometry detection recognition puzzle solver/classic solver/general,\
build/module/src/core/$(part)/%.o): OPTIMIZATION = -O3
build/module/%.o: %.c src/apps/web/app.mk
	@mkdir -p $(@D)
	$(WASM_CC) $(OPTIMIZATION) $(C_LANGUAGE) $(PLATFORM) $(WARNINGS) -MMD -MP -c $< -o $@ $(KEEP_WARNINGS)

build/module/ninesight.wasm: $(MODULE_OBJECTS) $(WEB)/app.mk
	$(WASM_LINK) $(MODULE_EXPORTS:%=-Wl,--export=%) $(MODULE_OBJECTS) -o $@

# Checks that src/core needs only libc: every function is kept, so any other reference fails to link.
core-wasm: build/module/core.wasm
build/module/core.wasm: $(patsubst %.c,build/module/%.o,$(call sources,src/core))
	@$(call refuse_warnings,$^)
	$(WASM_LINK) -Wl,--no-gc-sections $^ -o $@

tidy/$(WEB)/module/%: PLATFORM = --target=wasm32-wasi -Wno-deprecated -msimd128 -D_GNU_SOURCE
lint: $(MODULE_C:%=tidy/%) lint-module
lint-module:
	$(CLANG_FORMAT) --dry-run -Werror $(MODULE_C)

%/node_modules: %/package-lock.json | app-packages
	cd $* && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

-include $(MODULE_OBJECTS:.o=.d)
