# The everyday commands; `make help` lists them. CMake does the building. Each target first
# installs the Debian packages that it needs, from tools/packages.txt.

VARIANTS := build/variants
CORES := $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
CTEST := ctest --output-on-failure --no-tests=error --timeout 300 -j $(CORES) --test-dir
GOLDEN_VARIANTS := gcc-native clang-native gcc-drop clang-drop aarch64 wasm gcc-Og clang-O0 no-avx fused
FUZZ_SECONDS ?= 600
PREFIX ?= /usr/local

# $(call configure,FOLDER,OPTIONS). A folder that exists keeps its generator.
configure = cmake -S . -B $(1) $(if $(wildcard $(1)/CMakeCache.txt),,-G Ninja) --log-level=NOTICE $(2) >/dev/null
# $(call variant,NAME,FLAGS,OPTIONS): a per-file build of the static library and the programs.
variant = $(call configure,$(VARIANTS)/$(1),-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$(2)" \
	-DAMBLE_SINGLE_FILE=OFF -DAMBLE_BUILD_SHARED=OFF $(3))

.PHONY: all run install drop bench scenarios bench-inputs test-bench soak play test test-release test-sanitized test-threads test-web \
	test-install platforms same-bits $(GOLDEN_VARIANTS:%=same-bits-%) windows golden generate fuzzers fuzz fuzz-brief \
	lint lint-c lint-web typecheck typecheck-c strict-gcc strict-clang typecheck-web web clean help \
	godot godot-natives test-godot lint-godot bench-godot natives csharp rust test-csharp test-rust test-npm-git \
	manual figures test-tutorial

all: ## the libraries, build/amble and build/amble-bench
	@tools/setup.sh build
	@$(call configure,build)
	@cmake --build build --target programs

run: all ## walk a character through the example level
	build/amble run examples/scenes/tour.json

install: all ## install under PREFIX
	cmake --install build --prefix "$(PREFIX)"

drop: ## build/drop/amble.c and amble.h
	@tools/setup.sh drop
	cmake -DOUTPUT=build/drop -P cmake/Drop.cmake

bench: ## Amble beside other controllers; LEVELS names folders of OBJ files
	@tools/setup.sh build bench
	bench/run $(LEVELS)

scenarios: ## what each shape, method and size costs; ONLY picks some
	@tools/setup.sh build bench
	bench/run --scenarios $(ONLY)

bench-inputs: all ## how the command's time and memory grow with its input
	@tools/setup.sh bench
	bench/inputs build/amble

test-bench:
	@tools/setup.sh build bench
	bench/run --quick

soak: ## 120 million character-ticks in random worlds; faults become scenes in build/soak
	@tools/setup.sh build test
	@$(call configure,build)
	@cmake --build build --target amble-soak
	@mkdir -p build/soak
	build/amble-soak --out build/soak
	build/amble-soak --out build/soak --family roles --ticks 20000000

manual: ## the guides and the C reference as a searchable site, in build/manual/site
	@tools/setup.sh manual
	tools/manual/build.sh

figures: all ## draw docs/figures again, from traces of build/amble
	@tools/setup.sh wasm web
	js/run figures

test-tutorial: drop ## build and run the tutorials' code
	tools/check-tutorial.sh

play: web ## serve the playground
	js/run play

test: test-release test-sanitized ## the tests, optimised and under ASan and UBSan

# The support library is named so that a missing cmocka is an error, not a run of no tests.
test-release: all
	@tools/setup.sh build test
	@$(call configure,build)
	cmake --build build --target all amble_test_support
	tools/check-symbols.sh build/libamble.a build/libamble.so
	$(CTEST) build

test-sanitized:
	@tools/setup.sh build test
	@$(call variant,sanitized,-O1 -g1,-DAMBLE_SANITIZE="address;undefined;float-cast-overflow")
	cmake --build $(VARIANTS)/sanitized
	@# Those routes take minutes here, and cli_explore runs the same code.
	$(CTEST) $(VARIANTS)/sanitized -E cli_explore_routes

test-threads: ## the pool and threaded crowds under ThreadSanitizer
	@tools/setup.sh build test
	@$(call variant,threads,-O1 -g1,-DAMBLE_SANITIZE=thread)
	cmake --build $(VARIANTS)/threads --target test_pool_pool test_crowd_threads test_crowd_large \
		test_determinism_threads
	setarch -R $(CTEST) $(VARIANTS)/threads -R '^(pool_pool|crowd_threads|crowd_large|determinism_threads)$$'

test-web: all web ## the npm package, and the playground in Chromium
	@tools/setup.sh browser
	js/run test

test-install: all ## each way of installing, from outside the checkout
	@tools/setup.sh install
	tools/check-install.sh build

same-bits: $(GOLDEN_VARIANTS:%=same-bits-%) ## the golden hashes on other compilers and processors

same-bits-no-avx: all
$(GOLDEN_VARIANTS:%=same-bits-%): same-bits-%:
	@tools/setup.sh build cross wasm
	@tools/check-golden.sh $*

platforms: ## compile in Microsoft's dialect, and link for both kinds of macOS
	@tools/setup.sh build cross
	@tools/check-platforms.sh

windows: ## the golden hashes from a DLL, under Wine
	@tools/setup.sh build windows
	@tools/check-golden.sh windows

golden: ## record changed results, and raise the behaviour version
	@tools/setup.sh build test
	@$(call variant,record,-O0)
	@cmake --build $(VARIANTS)/record --target golden self_check_hash
	@tools/golden-version.sh update $(VARIANTS)/record/tests/golden $(VARIANTS)/record/tests/self_check_hash

generate: ## src/planar/twins.h, after a change to a struct that has a 2D twin
	@tools/setup.sh lint web
	js/run generate twins

godot: all ## the Godot add-on and its demo, in build/godot
	@tools/setup.sh godot wasm web
	js/run generate godot
	bindings/godot/run build

godot-natives: godot drop ## the same for Linux, Windows and macOS; ONLY picks some
	bindings/godot/run natives $(ONLY)

lint-godot: GODOT_TOOLS := lint
test-godot lint-godot bench-godot: %-godot: godot
	@tools/setup.sh $(GODOT_TOOLS)
	bindings/godot/run $* $(ONLY)

natives: drop ## shared libraries for Linux, Windows and macOS in build/natives; ONLY picks some
	bindings/natives $(ONLY)

csharp: natives ## the NuGet package, in build/csharp
	@tools/setup.sh wasm web
	js/run generate csharp
	bindings/csharp/dotnet pack bindings/csharp/Amble --nologo --output build/csharp

rust: ## complete the crates in bindings/rust
	@tools/setup.sh build wasm web rust
	js/run generate rust
	cmake -DOUTPUT=bindings/rust/amble-sys/c -P cmake/Drop.cmake
	for crate in amble amble-sys; do cp LICENSE bindings/rust/$$crate; done

test-csharp: ONLY = linux-x64
test-csharp: csharp
test-rust: rust
test-csharp test-rust test-npm-git: test-%: drop ## a binding, installed outside the checkout, against C's bits
	bindings/check $*

fuzzers:
	@tools/setup.sh build test fuzz
	@$(call variant,fuzz,-O1 -g1,-DCMAKE_C_COMPILER=clang -DAMBLE_FUZZ=ON \
		-DAMBLE_SANITIZE="fuzzer-no-link;address;undefined")
	cmake --build $(VARIANTS)/fuzz --target fuzzers

fuzz: fuzzers ## each fuzzer, or those in FUZZERS, for FUZZ_SECONDS
	tools/fuzz.sh $(VARIANTS)/fuzz "-max_total_time=$(FUZZ_SECONDS) -len_control=10" $(FUZZERS)

fuzz-brief: fuzzers
	rm -rf $(VARIANTS)/fuzz/corpus
	tools/fuzz.sh $(VARIANTS)/fuzz "-seed=1 -runs=2000 -max_total_time=15"

lint: lint-c lint-web ## the linters, and the checks of headers, layers and the manual

lint-c:
	@tools/setup.sh build test lint
	@$(call variant,lint,,-DCMAKE_C_COMPILER=clang -DAMBLE_FUZZ=ON -DAMBLE_BENCH_PEERS=ON)
	tools/check-headers.sh
	tools/check-layers.sh
	tools/check-snippets.sh
	tools/lint.sh $(VARIANTS)/lint

lint-web: web
	@tools/setup.sh lint
	js/run lint

typecheck: typecheck-c typecheck-web ## the source, with warnings as errors

typecheck-c: strict-gcc strict-clang

# One of the two also shows that the command builds without its optional libraries.
strict-clang: STRICT_OPTIONS := -DAMBLE_ASSIMP=OFF -DAMBLE_DRACO=OFF -DAMBLE_MESHOPT=OFF
strict-gcc strict-clang: strict-%:
	@tools/setup.sh build lint
	@$(call variant,$@,-O0,-DCMAKE_C_COMPILER=$* -DAMBLE_WERROR=ON $(STRICT_OPTIONS))
	cmake --build $(VARIANTS)/$@ --target programs

typecheck-web: web
	js/run typecheck

web:
	@tools/setup.sh build wasm web
	js/run build

clean: ## remove what was built
	rm -rf build js/build js/dist js/src/generated playground/dist

help:
	@sed -n 's/^\([a-z-]*\):.* ## /\1|/p' Makefile | awk -F '|' '{ printf "make %-13s %s\n", $$1, $$2 }'
