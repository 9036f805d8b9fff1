fn main() {
    println!("cargo:rerun-if-changed=c");
    let mut build = cc::Build::new();
    // A debug build of a game still needs a fast controller.
    build.file("c/amble.c").opt_level(2).debug(false).warnings(false);
    if build.get_compiler().is_like_msvc() {
        build.flag("/std:c11").flag("/fp:precise");
    } else {
        build.flag("-std=c11");
        build.flag("-ffp-contract=off").flag("-fno-math-errno");
        // The x87 unit keeps more bits than a double has.
        if std::env::var("CARGO_CFG_TARGET_ARCH").as_deref() == Ok("x86") {
            build.flag("-msse2").flag("-mfpmath=sse");
        }
    }
    build.compile("amble");
}
