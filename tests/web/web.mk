# The page, the static app and samples/autofill: tests in browsers, lint and types. These need the npm registry.

.PHONY: web-packages test-web bench-app lint-web

NODE_MODULES := $(WEB)/node_modules tests/web/node_modules samples/autofill/node_modules
NODE_TOOLS := tests/web/node_modules/.bin

web-packages: app-packages
	$(call install_packages,$(TEST_PACKAGES) $(WEB_PACKAGES))

ci-packages: $(NODE_MODULES)

# ONLY=page runs tests/web/page.test.js alone.
test-web: $(OUT)/ninesight $(OUT)/$(SONAME) $(NODE_MODULES) web-packages package-npm
	for test in tests/web/$(or $(ONLY),*).test.js; do \
	NINESIGHT=$(abspath $<) PYTHON=$(PYTHON) node $$test || exit; done

bench-app: $(OUT)/ninesight $(NODE_MODULES) web-packages app
	NINESIGHT=$(abspath $<) DATA=$(DATA) node tests/web/bench.js

lint: lint-web
lint-web: $(NODE_MODULES)
	$(NODE_TOOLS)/prettier --config tests/web/package.json --check '{src/apps/web,samples,tests}/**/*.{js,ts,css}'
	$(NODE_TOOLS)/eslint --config tests/web/eslint.config.js --max-warnings 0 src samples tests
	for config in tests/web/tsconfig*.json; do $(NODE_TOOLS)/tsc --checkJs -p $$config || exit; done
