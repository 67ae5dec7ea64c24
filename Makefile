# `make help` lists the targets.

CARGO ?= cargo
PREFIX ?= $(HOME)/.local
PROGRAMS := caliz treinta minijuegos cotejo

# Rust installed by rustup is found even before the shell's PATH has it.
export PATH := $(PATH):$(HOME)/.cargo/bin
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
HOST = $(shell PATH="$(PATH)" rustc -vV | sed -n 's/^host: //p')
# Only Linux links a whole program statically. At a fixed address it has nothing to relocate when it starts,
# as `cotejo` does for each case of a program in PSeInt.
STATIC = $(if $(findstring linux,$(HOST)),-C target-feature=+crt-static -C relocation-model=static)
DIST := $(TARGET_DIR)/dist
NEED := sh .ci/need
BLESS := $(TARGET_DIR)/debug/cotejo record --all --cpu-seconds 60
CHROMIUM ?= $(shell command -v chromium || command -v chromium-browser || command -v google-chrome)

TEST_TOOLS := g++=build-essential python3=python3 javac=default-jdk-headless strace=strace
# The folder with the newest gcc, g++, python3 and javac. `.ci/run` installs them here.
NEW_TOOLS ?= $(abspath target/new-tools/bin)

INTEGRATION := $(CARGO) test --locked --test integration
# Tests that are ignored because they need more tools, and not because they are slow.
NEED_TOOLS := ::platform_tools_ ::new_toolchains_ toolchains:: pseint::official::

.DEFAULT_GOAL := help
.PHONY: help run test test-slow test-browser test-platforms test-toolchains mutants lint bless dist install bench load fuzz

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-16s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: ## Build, and pipe a script through caliz
	@$(NEED) cc=build-essential
	@$(CARGO) build --locked --no-default-features --bin caliz
	@echo S 18 7 9 B  S 16  S 17 9 2 R  N | $(TARGET_DIR)/debug/caliz --echo

test: ## Run the quick tests
	@$(NEED) $(TEST_TOOLS)
	$(CARGO) test --locked --no-fail-fast --lib --test integration

test-slow: ## Run the tests that take minutes
	@$(NEED) $(TEST_TOOLS)
	$(CARGO) test --locked --no-fail-fast --lib --test integration -- --ignored $(NEED_TOOLS:%=--skip %)

test-browser: ## Test the class's page (needs Node.js and Chromium; CHROMIUM=PATH picks one)
	@test -n "$(CHROMIUM)" || { echo "install Chromium, or set CHROMIUM" >&2; exit 1; }
	$(CARGO) build --locked --bin cotejo
	cd tests/browser && npm ci --no-audit --no-fund && npm run lint && \
		COTEJO="$(abspath $(TARGET_DIR))/debug/cotejo" CHROMIUM="$(CHROMIUM)" node --test --test-concurrency=1

mutants: ## Grade every mutant of the C solutions (ONLY=treinta picks solutions by path)
	$(CARGO) test --locked --test mutants -- $(ONLY)

test-platforms: ## Try the bundles with a static busybox, git, actionlint and shellcheck
	$(INTEGRATION) -- --ignored ::platform_tools_

# The tests are built first, so that the new gcc is never Rust's linker.
test-toolchains: ## Grade with the newest gcc, Python and Java too (NEW_TOOLS=FOLDER says where they are)
	@test -x "$(NEW_TOOLS)/gcc" || { echo "install them as .ci/run does, or set NEW_TOOLS" >&2; exit 1; }
	@$(NEED) $(TEST_TOOLS)
	$(INTEGRATION) --no-run
	COTEJO_NEW_TOOLS="$(NEW_TOOLS)" $(INTEGRATION) -- --ignored toolchains:: warm::python::new_toolchains_
	PATH="$(NEW_TOOLS):$$PATH" $(INTEGRATION) -- --include-ignored check::native:: check::runtimes::

lint: ## Check format, lints and types
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets -- -D warnings
	$(CARGO) clippy --locked --all-targets --no-default-features -- -D warnings

bless: ## Record the goldens and snapshots again; read the diff afterwards
	@test -z "$$CI" || { echo "CI never blesses" >&2; exit 1; }
	$(CARGO) build --locked
	$(BLESS) fixtures/caliz -- $(TARGET_DIR)/debug/caliz
	$(BLESS) fixtures/treinta/assignment
	$(BLESS) fixtures/treinta/choices -- $(TARGET_DIR)/debug/treinta
	$(BLESS) fixtures/minijuegos -- $(TARGET_DIR)/debug/minijuegos
	find fixtures -name '*.out.bak' -delete
	INSTA_UPDATE=always $(INTEGRATION) -- --include-ignored check::feedback check::record regression:: sessions::

dist: ## Build static binaries in target/dist
	RUSTFLAGS="$(STATIC)" $(CARGO) build --locked --release --target $(HOST)
	mkdir -p $(DIST)
	install $(PROGRAMS:%=$(TARGET_DIR)/$(HOST)/release/%) $(DIST)

install: dist ## Install those in PREFIX/bin (default: ~/.local/bin)
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install $(PROGRAMS:%=$(DIST)/%) "$(DESTDIR)$(PREFIX)/bin"

bench: dist ## Measure speed beside peers (BENCH=programs runs one benchmark)
	@$(NEED) time=time python3=python3-venv javac=default-jdk-headless
	COTEJO_DIST="$(abspath $(DIST))" $(CARGO) bench --locked --bench '$(or $(BENCH),*)'

load: dist ## Grade a class twenty times on busy cores; no outcome may change
	sh tests/bench/load.sh $(DIST)/cotejo

PARSERS ?= answers data-files trivial-answers phrases comparisons fixtures edits transcripts patterns uncaught memory-reports \
	vpl-cases autograding workflow pasted-run contest-package jutge-problem ostep-tests moodle-names canvas-names worksheet adjustments canvas-gradebook page-change \
	sheets calls pseint
FUZZ_SECONDS ?= 600
FUZZ_FLAGS := --cfg fuzzing -C debug-assertions -C overflow-checks -C passes=sancov-module \
	$(addprefix -C llvm-args=-sanitizer-coverage-,level=4 inline-8bit-counters pc-table trace-compares)
FUZZ_DIR := $(abspath $(TARGET_DIR))/fuzz

fuzz: ## Fuzz each of PARSERS for FUZZ_SECONDS (600); a finding is saved in target/fuzz
	RUSTFLAGS="$(FUZZ_FLAGS)" CARGO_PROFILE_DEV_OPT_LEVEL=2 \
		$(CARGO) build --locked --example fuzz --target $(HOST) --target-dir "$(FUZZ_DIR)"
	@set -e; for parser in $(PARSERS); do \
		mkdir -p "$(FUZZ_DIR)/$$parser"; cd "$(FUZZ_DIR)/$$parser"; echo "== $$parser"; \
		PARSER=$$parser ../$(HOST)/debug/examples/fuzz . -max_total_time=$(FUZZ_SECONDS) -max_len=1024 \
			-timeout=20 -close_fd_mask=2 -verbosity=0 -print_final_stats=1 -artifact_prefix=../$$parser-; \
	done

include .ci/release.mk
