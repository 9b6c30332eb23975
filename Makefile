# Every target installs what it needs. Tools go to SCOPELINK_TOOLS, which clones share.
# QUICK=1 builds the WebAssembly without link-time optimisation and wasm-opt.

export SCOPELINK_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/scopelink
PORT ?= 8080
DATA ?= ../shared/data

WASM_CARGO := wasm/toolchain.sh cargo
CARGO := $(if $(shell cargo --version 2>/dev/null),cargo,$(WASM_CARGO))
WASM_PROFILE := $(if $(QUICK),wasm-quick,wasm)
WASM := target/wasm32-unknown-unknown/$(WASM_PROFILE)/scopelink_wasm.wasm
# The generator must be of the very version of the library.
BINDGEN_VERSION := $(shell sed -n '/^name = "wasm-bindgen"$$/{n;s/[^0-9.]//g;p;}' Cargo.lock)
BINDGEN_ROOT := $(SCOPELINK_TOOLS)/wasm-bindgen-$(BINDGEN_VERSION)
BINDGEN := $(BINDGEN_ROOT)/bin/wasm-bindgen

.PHONY: tables build command wasm package site offline demo test lint bench browsers dumps bundles install-bundles clean always

build: command site

command:
	$(CARGO) build --release --locked

wasm: web/generated/binding.js

package: wasm web/node_modules
	node web/scripts/package.js

site: package
	node web/scripts/build-site.js
	node web/scripts/build-offline.js

# make offline BUNDLE=full LANGUAGES=es,zh OUT=demo.html
offline: package
	node web/scripts/build-offline.js $(if $(BUNDLE),--bundle "$(BUNDLE)") $(if $(LANGUAGES),--languages "$(LANGUAGES)") $(if $(OUT),--out "$(OUT)")

demo: site
	web/node_modules/.bin/sirv web/dist/site --dev --host 127.0.0.1 --port $(PORT)

test: build tests/node_modules browsers
	$(CARGO) test --workspace --locked
	cd tests && node --test --test-concurrency=1 --test-reporter=spec $$(find . -name node_modules -prune -o -name '*.test.js' -print | sort)

lint: wasm web/node_modules
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --locked -- -D warnings
	web/node_modules/.bin/tsc --project web
	web/node_modules/.bin/eslint --config web/eslint.config.js --max-warnings 0 web tests

bench: build tests/node_modules tests/bench/node_modules browsers
	node tests/bench/main.js $(PARTS)

browsers: tests/node_modules
	node tests/harness/install-browser.js

# make dumps CONTACT=you@example.org [WIKI=enwiki] [DATE=20261101] [DUMPS=dumps] [MIRROR=URL]
dumps:
	bundler/download-dumps.sh

# Builds and trains the bundles and packs that ship. DATA holds corpus/, tables/, treebanks/ and annotated/.
# The command embeds no bundle here, so that nothing of the old ones can reach the new.
# Huge pages, where glibc offers them, speed up the random access of training.
bundles:
	@test -d "$(DATA)/corpus" || { echo "$(DATA)/corpus is missing: set DATA, as docs/building.md describes" >&2; exit 1; }
	GLIBC_TUNABLES=glibc.malloc.hugetlb=1 SCOPELINK_EMBED=none $(CARGO) run --release --locked --bin scopelink -- build \
		"$(DATA)"/corpus/enwiki-[0-9]* "$(DATA)"/corpus/eswiki-* --news "$(DATA)"/corpus/enwiki-news.* \
		--tables "$(DATA)/tables" --treebanks "$(DATA)/treebanks" --annotated "$(DATA)/annotated" \
		--budget lite=6 --budget full=36 --cache build/cache --out build/bundles

# BUNDLE may be a folder.
tables: command
	docs/tables.sh target/release/scopelink "$(DATA)" $(BUNDLE) > target/tables.md
	mv target/tables.md docs/tables.md

# Replaces the bundles that the command embeds and the package carries with those in build/bundles.
install-bundles: build/bundles/lite/manifest.json build/bundles/full/manifest.json
	for name in $$(ls build/bundles); do \
		rm -rf "bundler/bundles/$$name" && cp -R "build/bundles/$$name" bundler/bundles/ || exit 1; \
	done

clean:
	rm -rf target web/dist web/generated

$(WASM): always
	$(WASM_CARGO) build --locked --package scopelink-wasm --target wasm32-unknown-unknown --profile $(WASM_PROFILE)

# Made again when QUICK changes, whichever build is the newer.
web/generated/$(WASM_PROFILE).stamp:
	rm -f web/generated/*.stamp
	mkdir -p web/generated && touch $@

web/generated/binding.js: $(WASM) web/generated/$(WASM_PROFILE).stamp web/scripts/binding.js | $(BINDGEN) web/node_modules
	$(BINDGEN) --target web --omit-default-module-path --out-dir target/bindgen $(if $(QUICK),,--remove-name-section) $(WASM)
	node web/scripts/binding.js target/bindgen $(if $(QUICK),--quick)

# A debug build of it is ready in a third of the time, and is fast enough.
$(BINDGEN):
	CARGO_PROFILE_DEV_DEBUG=false $(CARGO) install wasm-bindgen-cli --version $(BINDGEN_VERSION) --locked --debug \
		--bin wasm-bindgen --root $(BINDGEN_ROOT)

%/node_modules: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund --loglevel=error
	touch $@
